"""Two people have the same form open. Neither save undoes the other's unseen."""

import pytest
from django.urls import reverse

from tests.pages import words
from tests.trainer.school.exams.candidates import set_exam
from tests.trainer.school.teaching.writing import ROUND, Screen
from trainer.models import Exercise, HouseQuestion, Target
from trainer.school.models import Assignment, Exam, SchoolClass

REFUSED = "changed while you were editing it"


def question(irene, spring):
    def stored():
        version = HouseQuestion.objects.get().versions["en"]
        return version["text"], version["why"]

    url = irene.shelf.url("edit_question", irene.write("Tips?\nAnd tokes?"))
    return url, HouseQuestion, stored, ("en-text", "Theirs?", "Mine?"), ("en-why", "My reason")


def exercise(irene, spring):
    def stored():
        row = Exercise.objects.get()
        return row.title, ROUND.replace("25", row.rounds[0]["spots"][0]["bet"])

    url = irene.shelf.url("edit_exercise", irene.set_exercise("One").pk)
    return url, Exercise, stored, ("title", "Theirs", "Mine"), ("rounds", ROUND.replace("25", "50"))


def exam(irene, spring):
    def stored():
        terms = Exam.objects.get().terms
        assert terms["fatal_groups"] == ["payouts"] and len(terms["sections"]) == 2
        return str(terms["pass_percent"]), str(terms["minutes"])

    row = set_exam(spring, fatal_groups=("payouts",))
    url = reverse("school:exam_edit", args=[spring.pk, row.pk])
    return url, Exam, stored, ("pass_percent", "95", "60"), ("minutes", "45")


def assignment(irene, spring):
    def stored():
        row = Assignment.objects.get()
        return str(row.due), str(row.percent)

    row = spring.assignments.create(skill="hand-total", level=1, percent=90, due="2098-01-01")
    url = reverse("school:edit_assignment", args=[spring.pk, row.pk])
    return url, Assignment, stored, ("due", "2099-01-02", "2099-03-04"), ("percent", "70")


class Case:
    """Both people may change the box `shared`, and only one changes `apart`."""

    def __init__(self, url, model, stored, shared, apart, clients):
        self.model, self.stored, self.apart = model, stored, dict([apart])
        self.shared, self.theirs, self.mine = shared
        self.their_screen, self.my_screen = (Screen(client, url) for client in clients)


@pytest.fixture(params=[question, exercise, exam, assignment])
def case(request, irene, spring, teacher):
    return Case(*request.param(irene, spring), clients=(teacher, irene.client))


def test_their_change_to_another_box_is_shown_and_kept(case):
    assert case.their_screen.save({case.shared: case.theirs}).status_code == 302
    before = case.stored()
    assert REFUSED in words(case.my_screen.save(case.apart))
    assert case.stored() == before
    assert case.my_screen.save().status_code == 302
    assert case.stored() == (case.theirs, *case.apart.values())


def test_a_clash_shows_theirs_and_keeps_mine_for_a_second_save(case):
    case.their_screen.save({case.shared: case.theirs})
    assert f"saved as: {case.theirs}" in words(case.my_screen.save({case.shared: case.mine}))
    assert case.stored()[0] == case.theirs
    assert case.my_screen.save().status_code == 302
    assert case.stored()[0] == case.mine


def test_a_form_that_is_sent_again_is_no_clash(case):
    typed = {name: f"  {value} ".replace(", ", ",") for name, value in case.apart.items()}
    assert [case.my_screen.save(typed).status_code for _tap in range(2)] == [302, 302]


def test_what_was_deleted_meanwhile_can_be_saved_as_new(case):
    case.model.objects.all().delete()
    assert "was deleted while" in words(case.my_screen.save({case.shared: case.mine}))
    assert not case.model.objects.exists()
    assert case.my_screen.save().status_code == 302
    assert case.stored()[0] == case.mine


def test_targets_for_different_boxes_are_both_saved_and_a_clash_is_asked_about(irene):
    def stored():
        return set(Target.objects.values_list("skill", "percent", "milliseconds"))

    first, second, third = (irene.open("targets") for _ in range(3))
    assert first.save({"hand-total-percent": "95"}).status_code == 302
    assert second.save({"hand-total-seconds": "4", "calls-percent": "80"}).status_code == 302
    assert stored() == {("hand-total", 95, 4000), ("calls", 80, None)}
    page = third.save({"hand-total-percent": "60", "insurance-percent": "70"})
    assert "saved as: 95" in words(page) and len(stored()) == 2
    assert third.save().status_code == 302
    assert stored() == {("hand-total", 60, 4000), ("calls", 80, None), ("insurance", 70, None)}


def test_an_old_settings_page_does_not_rename_the_class_back(irene, spring):
    url = reverse("school:class_settings", args=[spring.pk])
    first, second = Screen(irene.client, url), Screen(irene.client, url)
    first.save({"action": "rename", "name": "春クラス"})
    assert REFUSED in words(second.save({"action": "rename"}))
    assert SchoolClass.objects.get().name == second.boxes["name"] == "春クラス"


def test_a_question_that_was_just_changed_is_shown_again_before_it_is_deleted(irene):
    number = irene.write("Tips?")
    screen = irene.open("delete_question", number)
    irene.write("Tokes?", number)
    assert "Coach has just changed this" in words(screen.save()) and "Tokes?" in screen.page.text
    assert [screen.save().status_code for _tap in range(2)] == [302, 302]
    assert not HouseQuestion.objects.exists()


@pytest.mark.parametrize("seen", ["", "[]", "{", '{"": [1]}', "[" * 5000, "\0"])
def test_a_damaged_quote_is_no_crash(irene, seen):
    assert irene.open("targets").save({"seen": seen}).status_code in (200, 302)
