"""What a release's folder holds. It is made through the same services as a real school."""

from datetime import timedelta
from random import Random

from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from casino.accounts.models import Role, User
from casino.demo.clock import controlled_clock
from casino.demo.learner import Learner
from tables.houserules.models import RuleSet
from tables.live import dealers
from tables.lobby.private import admit
from tables.models import Round, Table
from tests.players import Player
from tests.releases.visit import dealer_at, play_out
from trainer.classtables.service import open_class_table
from trainer.drills.course import all_skills
from trainer.models import Shift
from trainer.school.classes.founding import found_class
from trainer.school.exams.table_test import ATTEMPTS, table_test
from trainer.school.models import Assignment, Enrolment, Exam, Sitting
from trainer.school.records import certifying, signing
from trainer.school.records.checklist import MET, items_for
from trainer.seat.dealing import Mode
from trainer.seat.options import Options

PASSWORD = "soft-seventeen"


def build():
    """Returns the facts that a later release is held to."""
    admin = _user("morgan", "Pit Boss", role=Role.ADMIN)
    instructor = _user("irene", "Coach", role=Role.INSTRUCTOR)
    trainee = _user("hanako", "山田 花子", language="ja")
    alice, bob = _user("alice", "Lady Luck"), _user("bob", "High Roller")
    clients = {user: _signed_in(user) for user in (admin, instructor, trainee, alice, bob)}
    rule_set = RuleSet.objects.earliest("pk")
    enrolment, exam, certificate = _teach(instructor, trainee, rule_set)

    public = Table.objects.earliest("pk")
    _play(Player(clients[alice], alice, public))
    in_class = open_class_table(instructor.pk, "Tuesday", rule_set, Mode.PRACTICE, 300).table
    admit(in_class, trainee.pk)
    admit(in_class, bob.pk)
    dealers.pass_the_shoe(in_class.pk, trainee.pk)
    _play(Player(clients[bob], bob, in_class), dealer_at(in_class, clients[trainee]))
    # Signed with the secret key, these show that it came along.
    Session.objects.update(expire_date=timezone.now() + timedelta(days=36500))

    def page(name, *args):
        return reverse(name, args=args)

    def finished(table):
        return Round.objects.filter(table=table, status=Round.Status.SETTLED).earliest("pk").pk

    class_id, shift = enrolment.school_class_id, Shift.objects.earliest("pk")
    return {
        "password": PASSWORD,
        "sessions": {user.username: each.session.session_key for user, each in clients.items()},
        "unfinished": [
            {"round": public.rounds.latest("pk").pk, "format": 1, "player": "alice"},
            {
                "round": in_class.rounds.latest("pk").pk,
                "format": 2,
                "player": "bob",
                "dealer": "hanako",
            },
        ],
        # For each user, the pages to open and words that must be on them.
        "pages": {
            "alice": {
                page("tables:lobby"): public.name,
                page("tables:table", public.pk): "Lady Luck",
                page("tables:history"): public.name,
                page("tables:round", finished(public)): public.name,
                page("wallets:statement"): public.name,
            },
            "bob": {page("tables:round", finished(in_class)): "Tuesday"},
            "hanako": {
                page("trainer:course", rule_set.pk): "山田 花子",
                page("trainer:progress", rule_set.pk): "山田 花子",
                page("trainer:debrief", shift.pk): "山田 花子",
                page("trainer:class_deal", in_class.pk): "Tuesday",
                page("school:sitting_result", Sitting.objects.get().pk): exam.title,
                page("school:certificate", certificate.pk): "山田 花子",
            },
            "irene": {
                page("school:class", class_id): "山田 花子",
                page("school:assignments", class_id): "Spring class",
                page("school:exam", class_id, exam.pk): "山田 花子",
                page("school:missed", enrolment.pk): "山田 花子",
                page("school:record", enrolment.pk): "Calm and tidy.",
            },
            "morgan": {
                page("admin:accounts_user_changelist"): "High Roller",
                page("houserules:edit", rule_set.pk): rule_set.name,
            },
        },
    }


def _user(username, name, **fields):
    return User.objects.create_user(username, PASSWORD, display_name=name, full_name=name, **fields)


def _signed_in(user):
    client = Client(SERVER_NAME="localhost")
    client.force_login(user)
    return client


def _teach(instructor, trainee, rule_set):
    with controlled_clock() as clock:
        clock.go_back(2)
        school_class = found_class("Spring class", instructor, rule_set, on_a_copy=False)
        enrolment = Enrolment.objects.create(school_class=school_class, user=trainee)
        Assignment.objects.create(
            school_class=school_class, skill="hand-total", level=1, percent=85, due=clock.day(0)
        )
        learner = Learner(enrolment, 0.3, 0.8, clock, Random(1))
        for skill in learner.trainee.course.skills:
            learner.practise(skill, 1)
        learner.practise(all_skills()["hand-total"], 10)
        learner.deal(Mode.PRACTICE, Options(players=2, rounds=2))
        terms = table_test(learner.trainee.course).to_json()
        exam = Exam.objects.create(
            school_class=school_class,
            title="Final exam",
            terms=terms,
            attempts_allowed=ATTEMPTS,
            is_open=True,
        )
        learner.misses = 0
        learner.sit(exam)
        signing.sign_off(
            instructor,
            enrolment,
            assessor="Coach",
            tested_on=clock.day(2),
            marks=dict.fromkeys(items_for(learner.house), MET),
            is_passed=True,
            remarks="Calm and tidy.",
        )
        return enrolment, exam, certifying.issue(instructor, enrolment, clock.day(-364))


def _play(player, dealer=None):
    """Finish three rounds or more, and stop in one in which the player has hit and may stand."""
    player.sit()
    finished = 0
    while True:
        if dealer:
            dealer.deal_on()
        player.bet("25")
        if dealer:
            dealer.deal_on()
        if finished >= 3 and "hit" in player.buttons:
            player.choose("hit")
            if dealer:
                dealer.deal_on()
            if "stand" in player.buttons:
                return
        play_out(player, dealer)
        finished += 1
