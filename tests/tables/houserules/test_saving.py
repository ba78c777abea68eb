from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from tables.houserules.models import RuleSet, RuleVersion

from .pages import NEW, Editor, main_text


def at_once(*saves):
    barrier = Barrier(len(saves))

    def run(editor, typed):
        barrier.wait()
        try:
            return main_text(editor.save(typed))
        finally:
            connection.close()

    with ThreadPoolExecutor(len(saves)) as pool:
        return list(pool.map(run, *zip(*saves, strict=True)))


def newest():
    return RuleSet.objects.first().current


def test_a_save_adds_a_version_and_leaves_the_old_one_alone(editor, admin):
    before = RuleVersion.objects.values().get()
    response = editor.save(blackjack_pays="6:5")

    assert "saved as version 2" in main_text(response)
    assert (newest().document["blackjack_pays"], newest().saved_by) == ("6:5", admin)
    assert RuleVersion.objects.values().get(number=1) == before


def test_a_save_that_changes_nothing_says_so(editor):
    assert "Nothing changed" in main_text(editor.save(blackjack_pays="3 to 2", min_bet="5.00"))
    assert newest().number == 1


def test_a_rename_makes_no_version(editor):
    assert "Renamed to “Salon”" in main_text(editor.save(name="Salon"))
    assert (RuleSet.objects.get().name, newest().number) == ("Salon", 1)


def test_an_edit_sent_twice_makes_one_version(editor):
    editor.save(decks=2, name="Salon")
    assert "already saved, as version 2" in main_text(editor.save(decks=2, name="Salon"))
    assert newest().number == 2


def test_a_new_set_sent_twice_is_made_once(boss):
    editor = Editor(boss, NEW)
    editor.save(name="Salon")
    assert editor.save(name="Salon").redirect_chain
    assert RuleVersion.objects.count() == 1


def test_a_name_in_use_is_refused(boss, editor, make_rule_set):
    make_rule_set("Salon")
    for each in editor, Editor(boss, NEW):
        each.save(name="Salon", decks=2)
        assert each.errors == {"name": "Another rule set has this name."}
    assert RuleVersion.objects.count() == 2


def test_the_later_of_two_editors_is_told_and_may_then_save(editor, other_boss):
    Editor(other_boss, editor.url).save(decks=8)

    told = main_text(editor.save(blackjack_pays="6 to 5", name="Salon"))
    assert "Night Shift" in told
    assert "Decks: changed from “6” to “8”" in told
    assert (editor.values["blackjack_pays"], editor.values["name"]) == ("6 to 5", "Salon")
    assert (RuleSet.objects.get().name, newest().number) == ("Main floor", 2)

    editor.save()
    assert (RuleSet.objects.get().name, newest().document["blackjack_pays"]) == ("Salon", "6:5")


def test_correcting_a_fault_does_not_hide_a_conflict(editor, other_boss):
    Editor(other_boss, editor.url).save(decks=8)
    editor.save(blackjack_pays="6")
    assert "changed while you were editing" in main_text(editor.save(blackjack_pays="6:5"))


@pytest.mark.sample(2)
@pytest.mark.parametrize("based_on", ["", "one", "7", "9" * 30])
def test_a_form_based_on_no_version_overwrites_nothing(editor, based_on):
    assert "Nothing was saved" in main_text(editor.save(decks=2, based_on=based_on))
    assert newest().number == 1


def test_an_older_form_does_not_undo_a_rename(editor, other_boss):
    Editor(other_boss, editor.url).save(name="Salon")
    editor.save(decks=2)
    assert (RuleSet.objects.get().name, newest().number) == ("Salon", 2)


def test_two_renames_conflict(editor, other_boss):
    Editor(other_boss, editor.url).save(name="Salon")
    assert "It is now called “Salon”" in main_text(editor.save(name="Lounge"))
    assert RuleSet.objects.get().name == "Salon"


@pytest.mark.django_db(transaction=True)
def test_of_two_simultaneous_edits_one_is_saved(editor, other_boss):
    pages = at_once((editor, {"decks": 1}), (Editor(other_boss, editor.url), {"decks": 2}))
    assert sorted("changed while you were editing" in page for page in pages) == [False, True]
    assert newest().number == 2


@pytest.mark.django_db(transaction=True)
def test_of_two_simultaneous_claims_to_a_name_one_wins(boss, other_boss):
    pages = at_once(*((Editor(each, NEW), {"name": "Salon"}) for each in (boss, other_boss)))
    assert sorted("Another rule set has this name" in page for page in pages) == [False, True]
    assert RuleSet.objects.count() == 1
