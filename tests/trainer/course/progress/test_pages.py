import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tables.houserules.models import RuleSet
from tables.houserules.versions import save_version
from tests.fixtures import house_with
from tests.pages import words
from tests.trainer.course.progress.history import store_history
from trainer.course.trainee import Trainee
from trainer.drills.course import all_skills

DRAWS = "dealer-draws"
HOME = "/trainer/"


def links(html):
    return [unescape(link) for link in re.findall(r'href="(/trainer/[^"]+)"', html)]


def next_step(response):
    panel = re.search(r'<section class="baize next-step".*?</section>', response.text, re.S)
    return next(iter(links(panel[0])), None)


def required(past):
    return [skill for skill in past.trainee.course.skills if not skill.is_elective]


def addresses(learner):
    return [HOME, learner.address("course"), learner.address("progress")]


def test_visitors_sign_in_first(client, learner):
    for address in addresses(learner):
        assert client.get(address).url.startswith(reverse("accounts:login"))


def test_a_new_trainee_chooses_the_rules(learner):
    page = learner.client.get(HOME)
    assert learner.address("course") in links(page.text)
    assert "Do this next" not in page.text


def test_a_returning_trainee_goes_on_under_the_rules_last_practised(
    learner, learner_under, make_rule_set
):
    other = learner_under(make_rule_set("Other"))
    for each in (learner, other, learner):
        each.answer(right=False, attempt=each.ask())
        assert next_step(each.client.get(HOME)) == each.address("review")
    RuleSet.objects.filter(pk=learner.rule_set.pk).update(is_retired=True)
    assert next_step(learner.client.get(HOME)) == other.address("review")


def test_the_review_comes_first_then_mistakes_then_the_course(learner, past):
    learner.answer(right=False, attempt=learner.ask())
    for mode in ("review", "mistakes"):
        assert next_step(learner.go_to("course")) == learner.address(mode)
        learner.go_to(mode)
        learner.answer()
    assert f"/{required(past)[0].name}/" in next_step(learner.go_to("course"))


def test_a_skill_goes_from_lesson_to_practice_to_sprint(learner, past):
    skills = required(past)
    place = skills.index(all_skills()[DRAWS])
    past.master(skills[:place])
    assert next_step(learner.go_to("course")) == learner.address("lesson", DRAWS)
    past.answer(DRAWS, -1, right=20, wrong=10, seconds=1)
    assert next_step(learner.go_to("course")) == learner.address("drill", DRAWS)
    past.answer(DRAWS, -1, right=30, seconds=9)
    assert next_step(learner.go_to("course")) == learner.address("sprint", DRAWS) + "?level=3"
    past.answer(DRAWS, -1, right=30, seconds=1)
    assert next_step(learner.go_to("course")) == learner.address("lesson", skills[place + 1].name)


def test_ready_for_a_table_test_without_the_electives(learner, past, monkeypatch):
    monkeypatch.setattr(all_skills()[DRAWS], "is_elective", True)
    *most, last = skills = required(past)
    past.master(most)
    assert "Ready for a table test" not in words(learner.go_to("course"))
    past.master([last])
    page = words(learner.go_to("course"))
    assert "Ready for a table test" in page
    assert f"Skills mastered {len(skills)} / {len(skills)}" in page


def test_a_skill_that_the_rules_do_not_use_is_on_no_page(learner, past, monkeypatch):
    past.answer(DRAWS, 0, wrong=5)
    assert all(DRAWS in learner.go_to(name).text for name in ("course", "progress"))
    monkeypatch.setattr(all_skills()[DRAWS], "applies_to", lambda house: False)
    # A new version, since the kinds that a house allows are remembered.
    save_version(learner.rule_set, house_with(max_bet="485"))
    assert not any(DRAWS in learner.go_to(name).text for name in ("course", "progress"))


def test_each_skill_leads_to_its_lesson_practice_and_sprint(learner, past):
    found = {link.partition("?")[0] for link in links(learner.go_to("course").text)}
    for skill in past.trainee.course.skills:
        assert {learner.address(way, skill.name) for way in ("lesson", "drill", "sprint")} <= found


def test_only_those_who_teach_are_offered_teaching(learner, learner_under, instructor):
    teacher = learner_under(learner.rule_set, user=instructor)
    address = learner.address("teaching:home")
    assert address in links(teacher.go_to("course").text)
    assert address not in links(learner.go_to("course").text)


def test_progress_shows_accuracy_and_speed_against_their_targets(learner, past):
    past.answer(DRAWS, -1, right=8, wrong=2, seconds=2.5)
    page = words(learner.go_to("progress"))
    assert "20 more answers needed 80% target 90% 2.5 s target 3 s" in page


def test_a_weak_spot_leads_to_questions_of_its_kind(learner, past):
    past.answer(DRAWS, "soft", right=1, wrong=4)
    (learner.url,) = [link for link in links(learner.go_to("progress").text) if "kind=" in link]
    assert learner.ask().kind == "soft"


@pytest.mark.parametrize(
    ("skill", "expected"),
    [
        (DRAWS, "1.5 s a right answer"),
        ("blackjack-payout", "no practice to show"),
        ("", "50% of the target time"),
        ("no-such-skill", "50% of the target time"),
    ],
)
def test_trends_are_of_the_chosen_skill(learner, past, skill, expected):
    past.answer(DRAWS, 0, right=2, seconds=1.5)
    assert expected in words(learner.go_to("progress", query=f"?skill={skill}"))


def test_nobody_sees_anothers_progress(learner, past, learner_under, bob):
    past.answer(DRAWS, 0, right=5)
    page = words(learner_under(learner.rule_set, user=bob).go_to("progress"))
    assert "Answer a few questions" in page


def test_queries_do_not_grow_with_practice_and_read_few_attempts(learner, learner_under, bob):
    def queries(learner, attempts):
        store_history(Trainee(learner.user.pk, learner.rule_set), attempts)
        with CaptureQueriesContext(connection) as captured:
            for address in addresses(learner):
                assert learner.client.get(address).status_code == 200
        return [query["sql"] for query in captured]

    few = queries(learner, 20)
    many = queries(learner_under(learner.rule_set, user=bob), 2000)
    assert len(few) == len(many)
    for sql in (sql for sql in many if "trainer_attempt" in sql):
        # PostgreSQL chooses a plan by its statistics, which a test's tables lack.
        if connection.vendor != "sqlite":
            assert "LIMIT" in sql
            continue
        with connection.cursor() as cursor:
            plan = str(cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall())
        is_indexed = "to_redo" in plan or "stream=?" in plan
        assert ("LIMIT" in sql, is_indexed, "B-TREE" in plan) == (True, True, False), plan
