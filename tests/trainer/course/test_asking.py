import re

import pytest
from pytest_django.asserts import assertContains, assertRedirects

from tables.houserules.versions import create_rule_set
from tests.pages import words
from tests.trainer.houses import HOUSES
from trainer.drills.course import Course
from trainer.models import Attempt


def test_the_school_is_for_signed_in_users(client, learner):
    for url in (learner.url, learner.address("review"), learner.address("lesson", "hand-total")):
        assertRedirects(client.get(url), f"/accounts/login/?next={url}")


@pytest.mark.parametrize("page", ["drill", "lesson", "sprint"])
@pytest.mark.parametrize("skill", ["craps", "premium-hands"])
def test_a_skill_that_the_rules_do_not_use_is_not_found(learner, page, skill):
    assert learner.go_to(page, skill).status_code == 404


def test_a_question_shows_the_chips_and_what_is_asked(learner):
    learner.ask({"25": 3, "2.5": 1})
    page = learner.page()

    assertContains(page, '<chip-stack spread chips="25*3 2.5">')
    assert "3 chips of 25, 1 chip of 2.50" in words(page)
    assertContains(page, "Winnings, without the stake")


def test_neither_key_nor_total_is_in_the_page_before_the_answer(learner_under):
    learner = learner_under(create_rule_set("Yen", HOUSES["japan"]))
    attempt = learner.ask({"10000": 3, "5000": 1, "100": 2})
    pages = [learner.page(), learner.client.get(learner.url, {"after": attempt.pk})]
    pages += [learner.type(attempt, "?", htmx=htmx) for htmx in (True, False)]

    for page in pages:
        for secret in ("52800", "35200"):
            assert secret not in page.text.replace(",", "")
    assert "52,800" in words(learner.type(attempt, "1"))


def test_no_page_of_any_skill_depends_on_the_key_and_each_grades_it(learner_under):
    learner = learner_under(create_rule_set("Everything", HOUSES["everything"]))
    course = Course(HOUSES["everything"])

    def markup():
        return re.sub(r'"[A-Za-z0-9]{64}"', "", learner.page().text)

    for skill in course.skills:
        assert learner.go_to("lesson", skill.name).status_code == 200
        learner.go_to("drill", skill.name, query=f"?level={course.levels(skill)[-1]}")
        attempt, before = learner.open_attempt(), markup()
        Attempt.objects.filter(pk=attempt.pk).update(key="another")
        assert markup() == before, skill.name
        Attempt.objects.filter(pk=attempt.pk).update(key=attempt.key)
        assertContains(learner.answer(), "verdict right")
        assertContains(learner.answer(right=False), 'id="missed"')


def test_reloading_keeps_the_question_and_its_clock(learner):
    attempt = learner.ask({"25": 3})

    assertContains(learner.page(), 'chips="25*3"')
    assert Attempt.objects.get().asked_at == attempt.asked_at


def test_each_rule_set_has_its_own_open_question(learner, learner_under):
    learner.ask({"25": 3})

    assert learner_under(name="Other").ask({"5": 2}).key == "15"
    assert learner.open_attempt().key == "112.5"


def test_a_level_or_a_kind_can_be_chosen_and_nonsense_is_ignored(learner):
    for query, kinds in [
        ("?level=2", {"two_colours", "many_colours"}),
        ("?kind=half_chips", {"half_chips"}),
        ("?level=99&kind=x", {"even_pile", "odd_pile"}),
    ]:
        learner.go_to("drill", "blackjack-payout", query=query)
        assert learner.open_attempt().kind in kinds
