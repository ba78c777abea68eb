"""The table routines' checklists in the editor, and in the history of versions."""

from django.urls import reverse

from tables.blackjack.house.routines import Routine
from tables.houserules.changes import changes
from tables.houserules.models import Draft, RuleSet, RuleVersion
from tests.fixtures import house_with

from .pages import Editor, main_text, upload

CLOSING = "procedure-checklists-closing"


def edit_closing(editor, *steps):
    editor.remove(f"{CLOSING}-")
    for number, step in enumerate(steps, 1):
        editor.add({f"{CLOSING}-{number}-{key}": value for key, value in step.items()})


def test_an_edit_goes_from_a_draft_to_a_version_and_its_comparison(editor, boss):
    steps = [
        {"step": "lock_tray", "ja": "鍵を掛ける"},
        {"en": "<i>Cover</i>"},
        {"step": "sign_slip"},
    ]
    edit_closing(editor, steps[0], {"en": " "}, *steps[1:])
    editor.keep()
    Editor(boss, Draft.objects.get().get_absolute_url()).save()
    first, second = RuleVersion.objects.order_by("number")
    assert "checklists" not in first.document["procedure"]
    assert second.document["procedure"]["checklists"] == {"closing": steps}
    compared = boss.get(reverse("houserules:compare"), {"first": first.pk, "second": second.pk})
    assert [pair.second for pair in compared.context["differences"]] == [
        "1. Lock the chip tray / 鍵を掛ける\n2. <i>Cover</i>\n"
        "3. Sign the slip, and have the floor sign it"
    ]
    assert "<i>Cover" not in compared.text


def test_a_fault_is_shown_at_its_step_and_loses_nothing(editor):
    edit_closing(editor, {"step": "lock_tray"}, {}, {"ja": "数える"}, {"en": "lock the chip tray"})
    response = editor.save({"decks": 99})
    assert editor.errors.keys() == {"decks", f"{CLOSING}-4-step"}
    assert "Steps 1 and 3 read alike" in main_text(response)
    assert editor.values[f"{CLOSING}-3-ja"] == "数える"
    edit_closing(editor)
    editor.save({"decks": 6})
    assert editor.errors[CLOSING].startswith("A checklist has 3 to 12 steps.")
    assert not RuleSet.objects.get().current.house.procedure.checklists


def test_the_burn_goes_only_with_its_rule(editor):
    editor.remove("procedure-checklists-shuffle-8-")
    editor.save()
    assert "Put it back" in editor.errors["procedure-checklists-shuffle"]
    editor.save({"burn": 0})
    assert list(RuleSet.objects.get().current.house.procedure.checklists) == [Routine.SHUFFLE]


def test_an_import_is_refused_if_its_own_words_repeat_stock_ones(boss):
    steps = '{step = "lock_tray"}, {en = "Cover"}, {en = "Lock the chip tray"}'
    response = upload(boss, f"[procedure.checklists]\nclosing = [{steps}]".encode())
    assert "closing 3: Steps 1 and 3 read alike" in main_text(response)


def test_each_change_has_a_line():
    steps = [
        {"step": "call_floor", "en": "Call the pit"},
        {"step": "tell_players"},
        {"step": "count_tray"},
        {"en": "Cover"},
        {"step": "sign_slip"},
    ]
    usual, edited = house_with(), house_with(procedure={"checklists": {"closing": steps}})
    removed, reworded, added, moved = changes(usual, edited)
    assert removed == "Closing the table: “Lock the chip tray” was removed"
    assert reworded.endswith("step 1: changed from “Call the floor to the table” to “Call the pit”")
    assert added == "Closing the table: “Cover” was added as step 4"
    assert moved.startswith("Closing the table: the order is now Call the pit → Tell the players")
    assert changes(edited, usual) == ["Closing the table: back to the standard checklist"]
