import json
from datetime import timedelta
from random import Random

from django.utils import timezone

from tests.trainer.school.records.leaving import download
from trainer.course.practice.asking import open_attempt, submit
from trainer.course.practice.modes import Mistakes, Practice
from trainer.course.trainee import Trainee
from trainer.drills.answers import Reply
from trainer.drills.course import all_skills
from trainer.models import Shift, ShiftRound
from trainer.school.models import Exam, Sitting
from trainer.school.records.own_data import json_of


def test_it_holds_only_the_users_own(record_test, sign_in, alice, bob):
    record_test()
    own, other = download(sign_in(alice)), download(sign_in(bob))
    assert own["profile"]["username"] == alice.username
    assert "password" not in own["profile"]
    assert [len(own[name]) for name in ("enrolments", "sign_offs", "wallet_statement")] == [1, 1, 1]
    assert other["enrolments"] == other["sign_offs"] == []


def test_a_backer_has_their_own_stakes_and_nothing_of_the_owners(
    make_table, player, stack, alice, bob
):
    table = make_table(bettors_per_spot=2)
    owner, backer = player(alice, table).sit(4), player(bob, table).stand_behind(4)
    stack(table, "TS 9H TD 9C")
    backer.bet("25"), owner.bet("10"), owner.choose("stand")
    for each, amounts in ((owner, ["-10", "20"]), (backer, ["-25", "50"])):
        statement = download(each.client)["wallet_statement"]
        assert [row["amount"] for row in statement if row["round_number"]] == amounts
    assert alice.display_name not in json.dumps(download(backer.client))


def test_it_has_no_key_of_an_open_question(enrolment, sign_in, alice):
    trainee, client = Trainee(alice.pk, enrolment.school_class.rule_set), sign_in(alice)
    mode = Practice(trainee, all_skills()["hand-total"])
    missed = open_attempt(mode, Random(1))
    submit(mode, missed, Reply("99"))
    open_attempt(mode, Random(2))
    assert [row["key"] for row in download(client)["attempts"]] == [missed.key]
    open_attempt(Mistakes(trainee), Random(3))
    assert ["key" in row for row in download(client)["attempts"]] == [False]


def test_a_sitting_and_a_shifts_plan_wait_for_their_end(enrolment, sign_in, alice):
    school_class, client, now = enrolment.school_class, sign_in(alice), timezone.now()
    version = {"rule_version": school_class.rule_version}
    practice, audition = (
        Shift.objects.create(user=alice, rule_set=school_class.rule_set, options={}, **version)
        for _ in range(2)
    )
    ShiftRound.objects.create(shift=practice, number=1, plan={"cards": "AS"})
    sitting = Sitting.objects.create(
        exam=Exam.objects.create(school_class=school_class, terms={}),
        enrolment=enrolment,
        number=1,
        terms={},
        shift=audition,
        deadline=now + timedelta(hours=1),
        **version,
    )
    sitting.questions.create(number=1, given={}, key="17")
    during = json.loads("".join(json_of(enrolment.user_id)))
    assert during["sittings"] == []
    assert [shift["rounds"] for shift in during["shifts"]] == [[{"number": 1, "inputs": []}]]

    Shift.objects.update(ended_at=now)
    Sitting.objects.update(finished_at=now)
    after = download(client)
    assert after["sittings"][0]["questions"][0]["key"] == "17"
    assert [shift["id"] for shift in after["shifts"]] == [practice.pk, audition.pk]
    assert after["shifts"][0]["rounds"][0]["plan"] == {"cards": "AS"}
