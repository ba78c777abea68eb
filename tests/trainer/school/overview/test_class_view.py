import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from tables.houserules.models import RuleVersion
from tests.trainer.houses import HOUSES
from tests.trainer.pages import betting
from trainer.course.progress.mastery import Stage, masteries_of
from trainer.models import MistakeTally, Shift, SkillStanding
from trainer.school.overview.heat import HeatMap, as_trainee
from trainer.school.overview.hours import practice_milliseconds

from .classes import certify, enrol, practise, set_overdue, sign_off, sit


@pytest.fixture
def look(sign_in, instructor, school_class):
    client = sign_in(instructor)

    def look(name="class", number=school_class.pk, **query):
        return client.get(reverse(f"school:{name}", args=[number]), query)

    return look


def names(response):
    return re.findall(r'class="who"><a [^>]*><bdi>(.*?)</bdi>', response.text)


def test_more_trainees_take_no_more_queries(look, school_class):
    def queries_after(numbers):
        for number in numbers:
            member = enrol(school_class, f"t{number}")
            practise(member, 25)
            sit(member, 70), sit(member), sign_off(member), certify(member)
        with CaptureQueriesContext(connection) as queries:
            assert len(names(look())) == numbers.stop
        assert not any("trainer_attempt" in q["sql"] and "IN (" not in q["sql"] for q in queries)
        return len(queries)

    set_overdue(school_class, "blackjack-payout")
    assert queries_after(range(1)) == queries_after(range(1, 6))


@pytest.mark.parametrize("has_scores", [True, False])
def test_cells_agree_with_the_trainees_own_page(enrolment, school_class, has_scores):
    trainee = as_trainee(school_class, enrolment.user_id)
    version = school_class.rule_version_id
    histories = [
        lambda top: [[True, 1, top]] * 30 + [[False, 1, 1]] * (top > 1),
        lambda top: [[True, 10**6, top]] * 28 + [[False, None, top]] * 2,
        lambda top: [[True, 1, top]] * 29,
        lambda top: [[False, 1, 1], [True, 1, 1], [True, 1, top], [False, 1, 1]],
        lambda top: [],
        lambda top: [[True, 1, top, None, number > 3] for number in range(30)],
    ]
    for place, skill in enumerate(trainee.course.skills):
        recent = histories[place % len(histories)](trainee.course.levels(skill)[-1])
        SkillStanding(
            **trainee.own,
            skill=skill.name,
            recent=[[*mark[:3], False, version, *mark[3:]] for mark in recent],
            levels={version: 1 + place % 3},
        ).save()
    if not has_scores:
        SkillStanding.objects.update(scores=None)
    cells = HeatMap(school_class).cells_of(enrolment.user_id)
    assert {cell.stage for cell in cells} == set(Stage) - {Stage.RECHECK}
    assert [cell[:3] for cell in cells] == [
        (m.stage, m.score.percent, m.scored_level) if m.score.answered else (m.stage, None, None)
        for m in masteries_of(trainee)
    ]


def test_the_class_keeps_its_versions_skills(school_class):
    before, rule_set = HeatMap(school_class).columns, school_class.rule_set
    rule_set.newest = RuleVersion.objects.create(
        rule_set=rule_set, number=2, document=HOUSES["everything"].to_mapping()
    )
    rule_set.save()
    assert [c.skill.name for c in HeatMap(school_class).columns] == [c.skill.name for c in before]
    school_class.rule_version = rule_set.newest
    assert len(HeatMap(school_class).columns) > len(before)


def test_misses_are_tallied_once_and_told_in_words(look, enrolment, learner_under, make_rule_set):
    here = learner_under(enrolment.school_class.rule_set)
    elsewhere = learner_under(make_rule_set("Elsewhere"))
    here.ask({"5": 2}), elsewhere.ask({"5": 2})
    with betting({"5": 2}):
        for learner, typed in ((here, "12"), (here, "12"), (elsewhere, "12"), (here, "15")):
            attempt = learner.ask()
            learner.type(attempt, typed), learner.type(attempt, typed)
    assert sum(MistakeTally.objects.values_list("times", flat=True)) == 3
    response = look()
    [mistake] = response.context["mistakes"]
    assert (mistake.times, mistake.trainees) == (2, 1)
    assert "<b>That is 6:5" in response.text
    assert "3 answers at level" in response.text
    missed = look("missed", enrolment.pk)
    assert [miss.attempt.answer for miss in missed.context["misses"]] == ["12", "12"]
    assert look("trainee", enrolment.pk).context["time"].answered == 3


def test_who_is_ready(look, school_class):
    people = (
        "passed",
        "retook",
        "unsigned",
        "absent",
        "certified",
        "expired",
        "revoked",
        "slipped",
    )
    members = {name: enrol(school_class, name) for name in people}
    sit(members["retook"], 50)
    for name, member in members.items():
        if name not in ("certified", "absent"):
            sit(member, 90)
        if name != "unsigned":
            sign_off(member)
    certify(members["certified"], days=0)
    certify(members["expired"], days=-1)
    certify(members["revoked"], revoked_at=timezone.now())
    certify(members["slipped"]), sign_off(members["slipped"], is_passed=False)
    assert names(look(show="ready")) == ["certified", "passed", "retook"]
    assert names(look(q="ＲＥ")) == ["expired", "retook", "revoked"]


def test_who_is_behind(look, school_class):
    long_ago = timezone.now() - timedelta(8)
    enrol(school_class, "idle", joined_at=long_ago), enrol(school_class, "new")
    enrol(school_class, "gone", joined_at=long_ago, left_at=timezone.now())
    practise(enrol(school_class, "busy", joined_at=long_ago), 1)
    assert names(look(show="behind")) == ["idle"]
    set_overdue(school_class, "blackjack-payout")
    assert names(look(show="behind")) == ["busy", "idle", "new"]


def test_a_running_sitting_makes_the_view_live(look, enrolment):
    assert "data-live" not in look().text
    sit(enrolment)
    assert "data-live" in look(show="sitting").text


def test_hours_leave_out_auditions_idle_rounds_and_time_after_leaving(look, enrolment):
    school_class, now = enrolment.school_class, timezone.now()

    def deal(*minutes, ended_at=now):
        rounds = [{"milliseconds": each * 60_000} for each in minutes]
        return Shift.objects.create(
            user=enrolment.user,
            rule_set=school_class.rule_set,
            rule_version=school_class.rule_version,
            mode="practice",
            options={},
            ended_at=ended_at,
            summary={"milliseconds": sum(minutes) * 60_000, "rounds": rounds},
        )

    deal(2, 600), deal(5, ended_at=now + timedelta(1))
    sit(enrolment, 90, shift=deal(7))
    assert practice_milliseconds(enrolment) == 17 * 60_000
    assert "17 min" in look("trainee", enrolment.pk).text
    enrolment.left_at = now
    enrolment.save()
    assert practice_milliseconds(enrolment) == 12 * 60_000
    assert "Later practice is not shown" in look("trainee", enrolment.pk).text


def test_only_the_classs_instructor_looks(sign_in, enrolment, other_instructor):
    pages = {"trainee": enrolment.pk, "missed": enrolment.pk}
    pages |= dict.fromkeys(["class", "export_answers_csv"], enrolment.school_class_id)
    for user, status in ((other_instructor, 404), (enrolment.user, 403)):
        client = sign_in(user)
        for name, number in pages.items():
            assert client.get(reverse(f"school:{name}", args=[number])).status_code == status
