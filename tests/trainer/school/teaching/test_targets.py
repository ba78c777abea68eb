import pytest

from trainer.course.trainee import Trainee
from trainer.drills.course import all_skills
from trainer.drills.marks import Goal
from trainer.models import Target

PAYOUT = all_skills()["blackjack-payout"]


@pytest.fixture
def save(teacher, teach):
    def save(percent, seconds, **more):
        typed = {"blackjack-payout-percent": percent, "blackjack-payout-seconds": seconds}
        return teacher.post(f"{teach}targets/", typed | more)

    return save


@pytest.mark.parametrize(
    ("percent", "seconds", "goal"),
    [
        ("95", "4", (95, 4000)),
        ("１００％", "２．５秒", (100, 2500)),
        (" 80 % ", "12 s", (80, 12000)),
        ("", "600", (90, 600_000)),
        ("75", "", (75, PAYOUT.target_milliseconds)),
    ],
)
def test_a_target_reaches_the_trainee(save, alice, rule_set, make_rule_set, percent, seconds, goal):
    assert save(percent, seconds).status_code == 302
    assert Trainee(alice.pk, rule_set).goal(PAYOUT) == Goal(*goal)
    assert Trainee(alice.pk, make_rule_set("Other")).goal(PAYOUT) != goal


def test_saved_targets_show_and_blanks_bring_back_the_stock_ones(save, teacher, teach):
    save("", "2.5")
    form = teacher.get(f"{teach}targets/").context["form"]
    shown = {field.name: field.value() for field in form.visible_fields() if field.value()}
    assert shown == {"blackjack-payout-seconds": "2.5"}
    save("", "")
    assert not Target.objects.exists()


@pytest.mark.parametrize(
    ("percent", "seconds", "error"),
    [(bad, "5", "whole number from 1 to 100") for bad in ("0", "101", "90.5", "-5", "9" * 50)]
    + [("95", bad, "seconds from 1 to 600") for bad in ("0", "601", "2,5", "nan", "1e2", "秒")],
)
def test_bad_input_saves_nothing_and_loses_nothing(save, percent, seconds, error):
    page = save(percent, seconds, **{"dealer-draws-percent": "77"}).text
    assert error in page
    assert all(f'value="{typed}"' in page for typed in (percent, seconds, "77"))
    assert not Target.objects.exists()


def test_a_skill_that_the_rules_have_dropped_keeps_its_target(save, rule_set):
    Target.objects.create(rule_set=rule_set, skill="side-bets", percent=70, milliseconds=9000)
    save("", "")
    assert Target.objects.get().skill == "side-bets"
