import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tables.houserules.models import Draft, RuleSet, RuleVersion
from tables.houserules.versions import save_version
from tables.models import Table
from tests.fixtures import house_with

from .pages import NEW, Editor, edit_url, main_text

LIST = "/admin/rules/"


def test_the_review_lists_changes_and_tables_and_saves_nothing(editor, rule_set, alice):
    assert "No table deals these rules, so none will change" in main_text(editor.review(burn=2))
    for name, host in ("Table 9", None), ("Secret", alice), ("Secret too", alice):
        Table.objects.create(name=name, rule_set=rule_set, rules=rule_set.current, host=host)

    text = main_text(editor.review({"calls-shuffle": "New shoe"}, burn=2, name="Salon"))
    assert "version 2 of “Salon”" in text
    assert "Cards burned: changed from “1” to “2”" in text
    assert "The call “Shuffle”: changed from “Standard” to “New shoe”" in text
    assert "Tables that will change Table 9 2 private tables" in text
    assert "Secret" not in text
    assert (RuleVersion.objects.count(), RuleSet.objects.get().name) == (1, "Main floor")


@pytest.mark.sample(3)
@pytest.mark.parametrize(
    "path", ["edit", "side bet", "new", "clone", "restore", "import", "preset"]
)
def test_rules_that_favour_the_player_need_confirming_on_every_path(boss, rule_set, path):
    generous = save_version(rule_set, house_with(five_under="1:1"))
    save_version(rule_set, house_with())
    url, typed = {
        "edit": (edit_url(rule_set), {"five_under-on": True}),
        "side bet": (edit_url(rule_set), {"pairs-on": True, "side_bets-pairs-any": "30:1"}),
        "new": (NEW, {"five_under-on": True}),
        "clone": (f"{NEW}?version={generous.pk}", {}),
        "restore": (f"{edit_url(rule_set)}?restore={generous.pk}", {}),
        "import": (f"{LIST}import/", {}),
        "preset": (f"{NEW}?preset=premium-hands", {}),
    }[path]
    file = SimpleUploadedFile("rules.toml", b'five_under = "1:1"')
    editor = Editor(boss, url, boss.post(url, {"file": file}) if path == "import" else None)

    refused = editor.press(editor.review(typed, name="Generous"), "publish")
    assert "need your confirmation" in main_text(refused)
    assert RuleVersion.objects.count() == 3

    editor.press(refused, "publish", confirmed="on")
    assert RuleVersion.objects.count() == 4


def test_other_rules_need_no_confirming_and_publish_once(editor):
    review = editor.review(burn=2)
    assert "saved as version 2" in main_text(editor.press(review, "publish"))
    assert "already saved, as version 2" in main_text(editor.press(review, "publish"))


def test_a_review_publishes_only_the_rules_that_it_showed(editor):
    response = editor.press(editor.review(burn=2), "publish", burn="3", confirmed="on")
    assert "changed from “1” to “3”" in main_text(response)
    assert RuleVersion.objects.count() == 1


def test_a_version_published_during_the_review_is_not_overwritten(editor, other_boss):
    review = editor.review(burn=2)
    Editor(other_boss, editor.url).save(burn=4)
    assert "changed while you were editing" in main_text(editor.press(review, "publish"))
    assert RuleSet.objects.get().current.house.burn == 4


def test_going_back_from_the_review_loses_nothing(editor):
    review = editor.review(insurance=False, blackjack_pays="6 to 5", average_bet="77")
    editor.press(review, "back")
    assert editor.values | {"csrfmiddlewaretoken": ""} == editor.sent | {"csrfmiddlewaretoken": ""}


def test_an_unfinished_draft_of_a_new_set_is_listed_reopened_and_discarded(boss):
    editor = Editor(boss, NEW)
    editor.keep(blackjack_pays="6:", insurance=False, min_bet="")
    draft = Draft.objects.get()
    assert not RuleSet.objects.exists()
    assert "Drafts Unnamed New rule set Pit Boss" in main_text(boss.get(LIST))

    reopened = Editor(boss, draft.get_absolute_url()).values
    assert reopened | {"csrfmiddlewaretoken": ""} == editor.sent | {"csrfmiddlewaretoken": ""}

    discard = f"{LIST}drafts/{draft.pk}/discard/"
    assert "Discard this draft?" in main_text(boss.get(discard))
    for _ in range(2):
        assert "Drafts" not in main_text(boss.post(discard, follow=True))


def test_a_draft_is_replaced_when_kept_again_and_goes_when_published(editor):
    editor.keep(burn=2)
    editor.keep(burn=3)
    assert Draft.objects.get().typed["burn"] == "3"
    assert RuleVersion.objects.count() == 1

    editor.save()
    assert RuleSet.objects.get().current.house.burn == 3
    assert not Draft.objects.exists()


def test_another_admin_keeps_a_copy_of_a_draft(editor, other_boss):
    editor.keep(burn=2)
    Editor(other_boss, Draft.objects.get().get_absolute_url()).keep(burn=3)
    assert sorted(draft.typed["burn"] for draft in Draft.objects.all()) == ["2", "3"]


def test_an_old_draft_does_not_undo_a_newer_version(boss, editor, other_boss):
    editor.keep(burn=2)
    Editor(other_boss, editor.url).save(penetration=50)
    told = main_text(Editor(boss, Draft.objects.get().get_absolute_url()).save())
    assert "changed from “75” to “50”" in told
    assert (RuleVersion.objects.count(), Draft.objects.count()) == (2, 1)


def test_drafts_are_told_apart_by_what_they_change(boss, editor):
    for typed in {"decks": 2}, {"burn": 3}, {"blackjack_pays": "6:"}:
        Editor(boss, editor.url).keep(typed)
    text = main_text(boss.get(LIST))
    assert "UTC Decks: changed from “6” to “2” Reopen" in text
    assert "UTC Cards burned: changed from “1” to “3” Reopen" in text
    assert "UTC This draft has faults to correct. Reopen" in text
