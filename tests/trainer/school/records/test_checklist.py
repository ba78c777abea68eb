import json

import pytest
from django.urls import reverse

from casino.accounts.leavers import mentions
from tests.pages import words
from tests.trainer.school.coursework import adopt
from tests.trainer.school.teaching.writing import Screen
from trainer.school.models import Checklist, JournalEntry, SignOff
from trainer.school.records.checklist import IN_EVERY_HOUSE, items_for
from trainer.school.records.own_checklist import checklist_to_json, restore_checklist
from trainer.school.records.sheet import sheet_for


class Editor:
    def __init__(self, client, enrolment):
        self.client, self.enrolment = client, enrolment

    def url(self, name, *item):
        return reverse(f"school:checklist{name}", args=[self.enrolment.school_class_id, *item])

    def open(self, *item):
        return Screen(self.client, self.url("_edit" if item else "_add", *item))

    def write(self, *item, **typed):
        return self.open(*item).save(typed).url.partition("#item-")[2]

    def arrange(self, item, **sent):
        return self.client.post(self.url("_arrange", item), sent)

    @property
    def items(self):
        return dict(sheet_for(self.enrolment).items)


@pytest.fixture
def editor(teacher, enrolment):
    return Editor(teacher, enrolment)


def test_edits_last_through_a_change_of_rules_and_the_rest_follows_it(editor, school_class):
    own = editor.write(ja="手のひらをカメラに見せる。", after="")
    editor.write("surrender", en="Halves the stake.", ja="")
    editor.write("blackjack", en="Pays 3:2 for ever.", after=own)
    editor.arrange("stands_on_17", after="blackjack")
    editor.arrange("pace", remove="")
    assert editor.items[own] == dict.fromkeys(("en", "ja"), "手のひらをカメラに見せる。")
    assert editor.items["surrender"] == dict.fromkeys(("en", "ja"), "Halves the stake.")

    adopt(school_class, blackjack_pays="6:5", surrender="none", dealer_hits_soft_17=True)
    assert list(editor.items)[:4] == [own, "blackjack", "hits_soft_17", "opening"]
    assert editor.items["blackjack"]["en"] == "Pays a blackjack at 6:5, for any stake."
    assert editor.items.keys() ^ items_for(school_class.rule_version.house) == {own, "pace"}

    editor.arrange("pace", put_back="")
    adopt(school_class)
    assert editor.items["surrender"]["en"] == "Halves the stake."
    assert editor.items.keys() >= IN_EVERY_HOUSE


def test_a_checklist_is_saved_restored_and_made_standard_again(editor, school_class, make_class):
    stock, other = editor.items, make_class("Next", surrender="none")
    editor.write("deal")
    assert checklist_to_json(school_class) == []
    stale = Screen(editor.client, editor.url("")).boxes
    own = editor.write(en="Clears the hands.")
    restore_checklist(other, json.loads(json.dumps(checklist_to_json(school_class))))
    copied = Editor(editor.client, other.enrolments.create(user=editor.enrolment.user)).items
    assert list(copied) == [item for item in editor.items if item != "surrender"]

    editor.client.post(editor.url("_reset"), stale)
    assert own in editor.items
    late = editor.open(own)
    editor.client.post(editor.url("_reset"), Screen(editor.client, editor.url("")).boxes)
    assert editor.items == stock
    assert "This was deleted" in words(late.save({"en": "Clears both hands."}))
    late.save()
    assert list(editor.items.values())[-1]["en"] == "Clears both hands."


def test_a_double_tap_or_a_second_instructor_undoes_nothing(editor):
    adding, first, second = editor.open(), editor.open("deal"), editor.open("deal")
    for _tap in range(2):
        adding.save({"en": "<b>Smiles</b>"})
        editor.arrange("chips", after="bets")
    assert list(editor.items)[2:5] == ["bets", "chips", "deal"]
    assert JournalEntry.objects.filter(action="checklist").count() == 2
    assert editor.client.get(editor.url("")).text.count("&lt;b&gt;Smiles") == 1

    first.save({"en": "Deals neatly."})
    assert "Meanwhile it was saved as: Deals neatly." in words(second.save({"en": "Deals fast."}))
    assert "at least one language" in words(second.save({"en": " ", "ja": ""}))
    assert editor.items["deal"]["en"] == "Deals neatly."
    assert list(editor.items)[2:5] == ["bets", "chips", "deal"]


def test_a_checklist_is_never_empty(editor, school_class):
    others = [item for item in editor.items if item != "surrender"]
    restore_checklist(school_class, [{"item": item, "is_removed": True} for item in others])
    editor.arrange("surrender", remove="")
    assert list(editor.items) == ["surrender"]
    adopt(school_class, surrender="none")
    assert list(editor.items) == others


@pytest.mark.parametrize("do_rules_change", [False, True])
def test_a_test_under_way_is_saved_as_it_was_seen(editor, enrolment, do_rules_change):
    editor.write("deal", en="Deals neatly.")
    seen, version = editor.items, enrolment.rule_version
    test = Screen(editor.client, reverse("school:sign_off", args=[enrolment.pk]))
    editor.write("deal", en="Deals blindfold.")
    editor.write(en="Juggles.")
    editor.arrange("pace", remove="")
    if do_rules_change:
        adopt(enrolment.school_class, blackjack_pays="6:5")
    marks = {f"item-{item}": "met" for item in seen} | {"item-pace": "not_met", "result": "passed"}
    assert "Say why this is a pass" in words(test.save(marks))
    after = editor.client.get(test.save({"remarks": "Slow."}).url)
    assert "changed meanwhile. The test is saved" in words(after)

    Checklist.objects.update(entries=[])
    saved = SignOff.objects.get()
    assert saved.rule_version == version
    assert {line["item"]: line["words"] for line in saved.checklist} == seen
    assert [line["item"] for line in saved.checklist if line["mark"] != "met"] == ["pace"]


def test_marks_that_quote_no_checklist_are_not_put_against_edited_words(editor, record_test):
    assert "Check each mark" in words(record_test(sheet="torn"))
    editor.write("deal", en="Deals blindfold.")
    again = record_test()
    assert "Check each mark" in words(again)
    assert again.text.count("checked") == len(editor.items) + 1
    assert not SignOff.objects.exists()


def test_a_leavers_name_is_replaced_in_a_checklist_and_its_tests(editor, enrolment, bob):
    bob.full_name = "Quincy Zed"
    own = editor.write(en="Stacks as Quincy does.")
    marks = {f"item-{item}": "met" for item in editor.items} | {"result": "passed"}
    Screen(editor.client, reverse("school:sign_off", args=[enrolment.pk])).save(marks)
    mentions.replace(mentions.mentions_of([bob]))
    saved = SignOff.objects.get().checklist[-1]["words"]
    assert editor.items[own] == saved == dict.fromkeys(("en", "ja"), f"Stacks as #{bob.pk} does.")
