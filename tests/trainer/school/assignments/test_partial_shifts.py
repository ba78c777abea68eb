import csv
import json

import pytest
from django.urls import reverse

from tests.pages import body_of, words
from tests.trainer.debrief.shifts import deal_a_round
from tests.trainer.school.coursework import HARD, SHIFTS, assign, day, deal
from trainer.models import Shift
from trainer.school.assignments.standing import standings_of
from trainer.school.assignments.words import start_path
from trainer.school.overview.hours import partial_milliseconds, shift_milliseconds
from trainer.shifts.shares import Share

TAKE_AND_PAY = {"players": 2, "rounds": 1, "incident_percent": 0, "share": "take_and_pay"}


def standing(enrolment):
    return standings_of(enrolment.user_id, [enrolment.school_class])[0]


@pytest.mark.parametrize(("asked", "counted"), list(zip(Share, (1, 2, 2, 4), strict=True)))
def test_a_shift_counts_with_no_more_help_than_was_set(enrolment, school_class, asked, counted):
    assign(school_class, **SHIFTS, options=HARD | {"automatic": asked.automatic})
    for share in Share:
        deal(enrolment, {"automatic": share.automatic})
    assert standing(enrolment).shifts == counted


def test_an_assignment_can_ask_for_the_routines(enrolment, school_class):
    assign(school_class, **SHIFTS, options=HARD | {"routines": True})
    deal(enrolment)
    deal(enrolment, {"routines": True})
    assert standing(enrolment).shifts == 1


@pytest.mark.parametrize("unexcused", [(89, 100), (100, 89)])
def test_marking_mistakes_as_misheard_meets_no_pass_mark(enrolment, school_class, unexcused):
    assign(school_class, **SHIFTS, options=HARD)
    figures = dict(zip(("percent", "money_percent"), unexcused, strict=True))
    summary = {"is_finished": True, "percent": 100, "money_percent": 100, "unexcused": figures}
    deal(enrolment, summary=summary)
    assert (standing(enrolment).is_met, standing(enrolment).only_if_excused) == (False, 1)


def test_take_and_pay_is_set_dealt_and_recorded_as_just_that(enrolment, school_class, sign_in):
    teacher, trainee = sign_in(school_class.instructor), sign_in(enrolment.user)
    url, typed = reverse("school:assign_shifts", args=[school_class.pk]), SHIFTS | {"due": day(1)}
    refused = teacher.post(url, typed | TAKE_AND_PAY | {"incident_percent": 10})
    assert "There are no incidents" in refused.text
    for _twice in range(2):
        teacher.post(url, typed | TAKE_AND_PAY)
    path = start_path(school_class.assignments.get())
    form = trainee.get(path).context["form"]
    trainee.post(
        path,
        {box.name: box.value() for box in form if box.value() not in ((), False)}
        | {"incident_percent": 0},
    )
    shift = Shift.objects.get()
    deal_a_round(shift, time_for=lambda move: 60_000)

    assert standing(enrolment).is_met
    assert shift.summary["right"] == shift.summary["stakes_due"]
    assert shift.summary["rounds_an_hour"] is shift.summary["target_rounds_an_hour"] is None
    deal(enrolment, summary={"milliseconds": 1000})
    assert 0 < partial_milliseconds(enrolment) == shift_milliseconds(enrolment) - 1000
    Shift.objects.exclude(pk=shift.pk).delete()
    debrief = reverse("trainer:debrief", args=[shift.pk])
    for client, page in (
        (trainee, path),
        (trainee, debrief),
        (teacher, debrief),
        (teacher, reverse("trainer:shift_replay", args=[shift.pk, 1, 1])),
        (teacher, reverse("school:trainee", args=[enrolment.pk])),
    ):
        assert '<span class="badge">Take and pay alone</span>' in client.get(page).text
    again = trainee.get(debrief)
    assert (
        "against a target" not in again.text
        and ("share", "take_and_pay") in again.context["choices"]
    )
    record = trainee.get(reverse("school:record", args=[enrolment.pk]))
    assert "helped by the automatic dealer" in words(record)
    [own] = json.loads(body_of(trainee.get(reverse("school:my_data"))))["shifts"]
    assert own["options"]["automatic"] == ["dealing", "totals"]


def test_the_export_gives_the_helped_hours_apart(enrolment, school_class, sign_in):
    deal(enrolment, summary={"milliseconds": 3_600_000})
    deal(enrolment, {"automatic": Share.NO_TOTALS.automatic}, summary={"milliseconds": 1_800_000})
    url = reverse("school:export_summary_csv", args=[school_class.pk])
    export = body_of(sign_in(school_class.instructor).get(url)).decode("utf-8-sig")
    [row] = csv.DictReader(export.splitlines())
    assert row["Practice hours helped by the automatic dealer"] == "0.5"
