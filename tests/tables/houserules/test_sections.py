"""Which settings are folded away, and how older drafts and versions take the newer ones."""

from tables.houserules.changes import changes_since
from tables.houserules.editor.drafts import changes_of
from tables.houserules.editor.searching import search_words
from tables.houserules.models import Draft, RuleSet, RuleVersion
from tables.houserules.presets import preset

from .pages import NEW, Editor, edit_url, main_text

NEWER = (
    *("spots", "bettors_per_spot", "dealer_22", "peek_under", "blackjack_always_wins"),
    *("must_hit_11", "double_cards", "insurance_limit", "even_money_against_ten", "shuffler"),
    *("six_under", "seven_under", "twenty_one", "procedure-burn_at_relief", "bets_seen"),
    *("calls-dealer_pushes", "double_on-"),
)


def unfolded(editor):
    return [each.group.anchor for each in editor.response.context["form"].sections if each.is_open]


def test_a_fold_opens_for_a_setting_that_is_off_its_default_or_at_fault(boss):
    editor = Editor(boss, NEW)
    assert unfolded(editor) == []
    editor.save(blackjack_pays="6")
    assert unfolded(editor) == []
    editor.keep({"calls-void": "Off", "must_hit_11": True, "spots": 5})
    assert unfolded(editor) == ["bets", "dealer", "calls"]
    editor.save(smallest_chip="5")
    assert unfolded(editor) == ["bets", "dealer", "chips", "calls"]


def test_a_setting_is_found_by_either_language_and_by_the_trades_name():
    words = search_words()["shuffler"]
    assert all(word in words for word in ("continuous shuffler", "連続シャッフルマシン", "CSM"))


def test_totals_to_double_on_are_ticked(editor):
    editor.save(double_on="listed")
    assert editor.errors == {"double_on": "List at least one total to double on."}
    told = main_text(editor.save({"double_on-8": True, "double_on-11": True}))
    assert "changed from “Any total” to “Hard 8, 11”" in told
    assert RuleSet.objects.get().current.house.rules.double_on == (8, 11)


def test_a_draft_without_the_newer_settings_takes_their_defaults(boss, editor):
    opened = {name: value for name, value in editor.values.items() if name.startswith(NEWER)}
    editor.keep()
    draft = Draft.objects.get()
    draft.typed = {name: value for name, value in draft.typed.items() if name not in opened}
    draft.save()
    assert changes_of(draft) == []
    assert opened.items() <= Editor(boss, draft.get_absolute_url()).values.items()


def test_a_version_stored_without_the_newer_settings_is_unchanged_and_keeps_its_note(boss):
    european = preset("european")
    document = {key: it for key, it in european.house.to_mapping().items() if key not in NEWER}
    del document["procedure"]["burn_at_relief"]
    rule_set = RuleSet.objects.create(name="Old")
    rule_set.newest = RuleVersion.objects.create(
        rule_set=rule_set, number=1, document=document, note=european.note
    )
    rule_set.save()
    assert rule_set.current.true_note == european.note
    assert changes_since(rule_set.current, european.house, european.note) == []
    assert "Nothing changed" in main_text(Editor(boss, edit_url(rule_set)).save())
