"""The longest that each large job holds SQLite's write lock, in CPU milliseconds."""

import argparse
import sys
import time
from contextlib import contextmanager
from datetime import date, timedelta
from unittest.mock import patch

from tests.benchmarks.scratch import client_of, scratch_database

MOST_MILLISECONDS = 1000
PEOPLE, ROUNDS, QUESTIONS = 10_000, 50, 200
LEAVERS, HOUSE_QUESTIONS = 100, 1000
# 1,001 players fill this many.
TABLES, CLOSED_TABLES = 143, 1000
longest = {}


@contextmanager
def measured(job):
    """A hold is an outermost transaction with its commit hooks, or a write outside any."""
    from django.db import connection, transaction

    enter, leave, began, holds = transaction.Atomic.__enter__, transaction.Atomic.__exit__, [], [0]

    def entering(atomic):
        began.append(time.thread_time())
        enter(atomic)

    def leaving(atomic, *error):
        try:
            leave(atomic, *error)
        finally:
            holds.append(time.thread_time() - began.pop())

    def executing(execute, sql, *args):
        start, result = time.thread_time(), execute(sql, *args)
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            holds.append(time.thread_time() - start)
        return result

    start = time.thread_time()
    with (
        patch.multiple(transaction.Atomic, __enter__=entering, __exit__=leaving),
        connection.execute_wrapper(executing),
    ):
        yield
    held = 1000 * max(holds)
    longest[job] = max(held, longest.get(job, 0))
    print(f"{job:<58}{held:>7.0f} of {1000 * (time.thread_time() - start):>6.0f}", flush=True)


def import_a_roster(school_class, teacher):
    from trainer.school.rosters.importing import import_people
    from trainer.school.rosters.reader import Person

    people = [Person(n, f"Trainee {n}", f"{n:05}", f"t{n}@example.com") for n in range(PEOPLE)]
    with measured(f"import {PEOPLE:,} people"):
        import_people(school_class, people, "en", teacher)
    with measured("import them again"):
        import_people(school_class, people, "en", teacher)
    assert school_class.members.count() == PEOPLE


def run_the_class(school_class, teacher):
    from django.urls import reverse

    from trainer.school.assignments.setting import save_assignment
    from trainer.school.models import Assignment
    from trainer.school.records.signing import log_hours

    client, members = client_of(teacher), list(school_class.members)
    with measured("print a page of their activation sheet"):
        sheet = client.get(reverse("school:activation_sheet", args=[school_class.pk]))
    assert sheet.status_code == 200
    with measured("log a lesson's hours for them all"):
        assert log_hours(teacher, members, date(2026, 1, 5), 60, "Chips") == PEOPLE
    target = {"skill": "hand-total", "level": 1, "percent": 90}
    with measured("set them all an assignment"):
        save_assignment(Assignment(school_class=school_class), target, date(2030, 1, 1))


def deal(shift, *, stray_moves=0):
    """Every round but the last, and returns the moves of that one."""
    from tests.trainer.shifts.dealers import right_moves
    from trainer.shifts import service
    from trainer.shifts.inputs import MOST_IN_A_BATCH, Device, Input

    def send(moves):
        for at in range(0, len(moves), MOST_IN_A_BATCH):
            batch = enumerate(moves[at : at + MOST_IN_A_BATCH], shift.sequence + 1)
            inputs = [
                Input(sequence=n, move=move, milliseconds=0, device=Device("keys"))
                for n, move in batch
            ]
            service.apply(shift, inputs)

    while shift.rounds.count() < ROUNDS:
        assert not shift.ended_at
        moves = right_moves(shift)
        send([moves[-1]] * stray_moves)
        send(right_moves(shift))
    return lambda: send(right_moves(shift))


def deal_shifts(school_class):
    from trainer.seat.dealing import Mode
    from trainer.seat.options import Emphasis, Options
    from trainer.shifts import service

    user_id = school_class.members.first().user_id
    options = Options(7, ROUNDS, incident_percent=50, emphases=tuple(Emphasis))
    for stray_moves, kind in (0, "shift"), (500, "shift with 500 wrong moves a round"):
        with measured(f"deal a {ROUNDS}-round {kind}"):
            shift = service.start(user_id, school_class.rule_version, Mode.PRACTICE, options)
            finish = deal(shift, stray_moves=stray_moves)
        with measured(f"end that {kind}"):
            finish()
        assert shift.summary["rounds_finished"] == ROUNDS


def sit_an_exam(school_class):
    from django.utils import timezone

    from tests.trainer.school.exams.candidates import set_exam
    from trainer.school.exams import sitting as sittings
    from trainer.school.exams.finishing import finish
    from trainer.school.exams.terms import Audition, Section

    skills = ("hand-total", "blackjack-payout", "dealer-draws", "hand-result")
    sections = tuple(Section(skill, 1, QUESTIONS // len(skills)) for skill in skills)
    exam = set_exam(school_class, sections, Audition(7, ROUNDS, 10), minutes=240)
    with measured(f"start an exam of {QUESTIONS} questions"):
        sitting = sittings.start(exam, school_class.members.last())
    now = timezone.now()
    assert sitting.questions.update(asked_at=now, answered_at=now, is_right=False) == QUESTIONS
    with measured(f"start its audition of {ROUNDS} rounds"):
        sittings.begin_audition(sitting)
    deal(sitting.shift)
    with measured("hand it in during the last round"):
        finish(sitting)


def copy_the_rules(rules, teacher):
    from trainer.models import HouseQuestion
    from trainer.school.classes.founding import found_class

    wording = {"en": {"text": "Why?" * 99, "right": "So", "wrong": ["No"], "why": "So." * 300}}
    HouseQuestion.objects.bulk_create(
        HouseQuestion(rule_set=rules, versions=wording, saved_by=teacher)
        for _ in range(HOUSE_QUESTIONS)
    )
    with measured(f"make a class on a copy of {HOUSE_QUESTIONS:,} house questions"):
        found_class("Autumn", teacher, rules, on_a_copy=True)


def manage_tables(rules, school_class):
    from tables.blackjack.moves import Bet
    from tables.houserules.versions import save_version
    from tables.live import management, service
    from tables.models import Table
    from tests.fixtures import house_with

    tables = [management.open_table(Table(name=f"T{n}", rule_set=rules)) for n in range(TABLES)]
    Table.objects.bulk_create(
        Table(name=f"C{n}", rule_set=rules, rules=rules.current, is_open=False)
        for n in range(CLOSED_TABLES)
    )
    with measured(f"change the rules of {TABLES} open and {CLOSED_TABLES:,} closed tables"):
        house = save_version(rules, house_with(decks=2)).house
    seated = list(enumerate(school_class.members[:7], 1))
    for spot, member in seated:
        table = service.sit(tables[0].pk, member.user_id, spot)
    for spot, member in seated:
        bets = [Bet(spot, house.limits.least)]
        service.place_bets(tables[0].pk, member.user_id, service.Quote(table.window, 0), bets)
    with measured("close a table with seven bets down"):
        management.change_table(tables[0].pk, {"is_open": False})


def anonymise_leavers(school_class, admin):
    from django.contrib.sessions.backends.db import SessionStore
    from django.contrib.sessions.models import Session
    from django.urls import reverse
    from django.utils import timezone

    ids = list(school_class.members.values_list("user", flat=True))
    until, encode = timezone.now() + timedelta(days=1), SessionStore().encode
    Session.objects.bulk_create(
        Session(f"s{n}", encode({"_auth_user_id": str(n)}), until) for n in ids
    )
    client, address = client_of(admin), reverse("admin:accounts_user_changelist")
    for leavers in ids[-1:], ids[-1 - LEAVERS : -1]:
        sent = {"action": "anonymise_leavers", "_selected_action": leavers, "confirmed": "yes"}
        with measured(f"anonymise {len(leavers)}, with everyone signed in"):
            assert client.post(address, sent).status_code == 302
        assert not school_class.members.filter(user__in=leavers).exists()


def measure():
    from casino.accounts.models import User
    from tables.houserules.versions import create_rule_set
    from tables.reports.audit import faults
    from tests.trainer.houses import HOUSES
    from trainer.school.classes.founding import found_class

    admin = User.objects.create_user("admin", display_name="A", role="admin")
    rules = create_rule_set("Everything", HOUSES["everything"])
    school_class = found_class("Spring", admin, rules, on_a_copy=False)
    print(f"{'':<58}longest hold, and the whole job")
    import_a_roster(school_class, admin)
    run_the_class(school_class, admin)
    deal_shifts(school_class)
    sit_an_exam(school_class)
    copy_the_rules(rules, admin)
    manage_tables(rules, school_class)
    anonymise_leavers(school_class, admin)
    assert not list(faults())


def main():
    argparse.ArgumentParser(description=__doc__).parse_args()
    with scratch_database():
        measure()
    if slow := [job for job, held in longest.items() if held > MOST_MILLISECONDS]:
        sys.exit(f"Over {MOST_MILLISECONDS} ms: {'; '.join(slow)}")


if __name__ == "__main__":
    main()
