import pytest
from django.urls import reverse
from django.utils import translation

from tables.houserules.models import Draft, RuleSet, RuleVersion
from tables.houserules.presets import preset
from tables.houserules.versions import save_version
from tests.fixtures import house_with
from tests.tables.houserules.pages import IMPORT, export, upload

from .pages import NEW, Editor, edit_url, main_text

NOTE = "<Table 1>\n" + "別表" * 400


def test_a_presets_note_is_published_and_shown(boss):
    text = main_text(Editor(boss, f"{NEW}?preset=japan").save())
    assert RuleVersion.objects.get().note == preset("japan").note
    assert "as of 2024-04-01" in text


@pytest.mark.sample(2)
@pytest.mark.parametrize("path", ["edit", "clone", "restore", "import", "draft"])
def test_a_note_is_carried(boss, rule_set, path):
    noted = save_version(rule_set, house_with(), note=NOTE)
    url = edit_url(rule_set)
    if path == "restore":
        save_version(rule_set, house_with())
        editor = Editor(boss, f"{url}?restore={noted.pk}")
    elif path == "import":
        editor = Editor(boss, IMPORT, upload(boss, export(boss, RuleSet.objects.get()).content))
    elif path == "draft":
        Editor(boss, url).keep()
        editor = Editor(boss, Draft.objects.get().get_absolute_url())
    else:
        editor = Editor(boss, f"{NEW}?version={noted.pk}" if path == "clone" else url)
    editor.save(name="Next", burn=4)
    newest = RuleSet.objects.get(name="Next").current
    assert (newest.note, newest.house.burn) == (NOTE, 4)


def test_a_new_note_alone_makes_one_version(boss, editor, rule_set):
    assert "A note was added" in main_text(editor.save(note="From May"))
    assert "Nothing changed" in main_text(Editor(boss, editor.url).save())
    assert [each.note for each in rule_set.versions.order_by("number")] == ["", "From May"]
    assert "From May" in main_text(boss.get(reverse("houserules:versions", args=[rule_set.pk])))


def test_a_note_that_is_too_long_is_refused(editor):
    editor.save(note="x" * 2001)
    assert list(editor.errors) == ["note"]


def card_of(client, version):
    return main_text(client.get(reverse("houserules:rules_card", args=[version.pk])))


@pytest.mark.sample(1)
@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_presets_note_goes_once_the_rules_are_not_the_presets(boss, language):
    with translation.override(language):
        note = preset("japan").note
    Editor(boss, f"{NEW}?preset=japan").save(note=f"{note}\nAsk Pat.")
    rule_set = RuleSet.objects.get()
    assert "2024" in card_of(boss, rule_set.current)
    Editor(boss, edit_url(rule_set)).save(blackjack_pays="6:5")
    changed = RuleSet.objects.get().current
    assert (changed.number, changed.note) == (2, "Ask Pat.")


def test_a_stored_note_that_is_untrue_is_neither_shown_nor_carried(boss, rule_set):
    stored = save_version(rule_set, house_with(blackjack_pays="6:5"), note=preset("japan").note)
    rule_set.refresh_from_db()
    assert "Regulatory" not in card_of(boss, stored)
    assert "Regulatory" not in main_text(
        boss.get(reverse("houserules:versions", args=[rule_set.pk]))
    )
    assert "Regulatory" not in export(boss, rule_set).text
    assert "Nothing changed" in main_text(Editor(boss, edit_url(rule_set)).save())
