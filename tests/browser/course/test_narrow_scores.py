"""Scores with method, and shifts with their badges, on a narrow phone."""

import pytest
from django.urls import reverse

from tests.trainer.school.coursework import deal
from trainer.drills.marks import Mark
from trainer.models import SkillStanding
from trainer.school.models import Enrolment

pytestmark = pytest.mark.long


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_score_with_method_and_speed_fits(new_page, alice, rule_set, language):
    alice.language = language
    alice.save()
    marks = [Mark(True, 12_500, 4, version=rule_set.newest_id, is_proper=True)] * 30
    SkillStanding.objects.create(
        user=alice, rule_set=rule_set, skill="blackjack-payout", recent=marks, answered=30
    )
    page = new_page(360, 640, user=alice)
    page.goto(f"/trainer/{rule_set.pk}/blackjack-payout/?level=4")

    assert page.locator("#score span").count() == 2
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator(".standing").bounding_box()["height"] < 50


def test_a_shifts_badge_stays_on_one_line(new_page, alice, instructor, make_class):
    instructor.language = "ja"
    instructor.save()
    enrolment = Enrolment.objects.create(school_class=make_class(), user=alice)
    deal(enrolment, {"automatic": ("dealing", "totals")})
    page = new_page(360, 640, user=instructor)
    page.goto(reverse("school:trainee", args=[enrolment.pk]))

    assert page.locator("td .badge").bounding_box()["height"] < 30
    assert page.evaluate("document.documentElement.scrollWidth") == 360
