"""Time the class view in CPU milliseconds, with 200 trainees and with 2,000.

Each class has a database of its own, as in `staff`. Trainees answer before every request.
"""

import gc
import sys
from datetime import timedelta
from itertools import cycle, islice
from statistics import median

from tests.benchmarks.scratch import client_of, runs_asked_for
from tests.benchmarks.staff import (
    FEW,
    MANY,
    MOST_RATIO,
    NAMES,
    milliseconds_for,
    switch_to,
    two_staffs,
)

ANSWERING = 20
DAYS_SINCE_THE_START = 37
# The others have the records of these, who range from far behind to finished.
MODELS = 5


def copy_rows(model):
    """Gives each trainee the rows of their model, in SQL, since the ORM would take minutes."""
    from django.db import connection

    columns = [f.column for f in model._meta.concrete_fields if f.column not in ("id", "user_id")]
    listed, table = ", ".join(f'"{column}"' for column in columns), model._meta.db_table
    pairs = f"""SELECT e.user_id AS other, m.user_id AS model FROM school_enrolment e
        JOIN school_enrolment m ON m.id = (e.id - 1) % {MODELS} + 1 WHERE e.id > {MODELS}"""
    connection.cursor().execute(
        f"INSERT INTO {table} (user_id, {listed}) SELECT other, {listed} "
        f"FROM {table} JOIN ({pairs}) AS pairs ON model = user_id ORDER BY {table}.id, other"
    )


class Intake:
    """In the last week of the six-week plan, with all of its assignments and both exams.

    Two fifths are behind, a fifth are certified, a tenth are idle, a tenth owe a briefing and 20
    are sitting the final exam.
    """

    def __init__(self, database, size):
        from django.db import connection, transaction
        from django.utils import timezone

        from casino.accounts.models import User
        from tables.houserules.versions import create_rule_set
        from tests.trainer.houses import HOUSES
        from trainer.models import MistakeTally, Shift, SkillStanding
        from trainer.school.classes.founding import found_class
        from trainer.school.models import Completion, Enrolment
        from trainer.school.plans import fitting, six_weeks, starting

        self.database, self.size = database, size
        self.instructor = User.objects.create_user("t", None, display_name="T", role="instructor")
        rules = create_rule_set("Everything", HOUSES["everything"])
        start = timezone.now() - timedelta(DAYS_SINCE_THE_START)
        self.taught = taught = found_class(
            "Intake", self.instructor, rules, on_a_copy=False, starts_on=timezone.localdate(start)
        )
        plan = fitting.Fitting(six_weeks.content(), rules.current.house)
        users = [
            User.objects.unsaved(f"d{n}", display_name="D", full_name=name, reading=reading)
            for n in range(size)
            for name, reading in [NAMES[n // 30 % 3]]
        ]
        with transaction.atomic():
            starting.begin(self.instructor, taught, "Six weeks", plan)
            User.objects.save_new(users)
            self.members = Enrolment.objects.bulk_create(
                Enrolment(school_class=taught, user=user, joined_at=start) for user in users
            )
            for place, member in enumerate(self.members[:MODELS]):
                self.work(member, left_undone=(12, 4, 1, 0, 0)[place])
            for model in (SkillStanding, MistakeTally, Shift, Completion):
                copy_rows(model)
            idle = [each.user_id for each in self.members[::10]]
            SkillStanding.objects.filter(user__in=idle).update(practised_at=start)
            Shift.objects.filter(user__in=idle).update(heard_at=start)
            self.examine(), self.brief()
        if connection.vendor == "postgresql":
            connection.cursor().execute("VACUUM ANALYZE")
        self.client = client_of(self.instructor)
        self.turns = cycle(each for place, each in enumerate(self.members) if place % 10)

    def work(self, member, left_undone):
        from tests.trainer.school.coursework import deal
        from tests.trainer.school.overview.classes import practise
        from trainer.school.models import Completion

        practise(member, 1800 - 60 * left_undone)
        due = [each for each in self.taught.assignments.all() if each.is_past_due]
        for each in due[: len(due) - left_undone]:
            if each.skill:
                version = self.taught.rule_version
                Completion.objects.create(assignment=each, user=member.user, rule_version=version)
            for _ in range(each.shifts or 0):
                rounds = [{"number": n, "milliseconds": 60_000} for n in range(10)]
                summary = {"is_finished": True, "percent": 96, "money_percent": 100}
                deal(member, each.options, mode=each.mode, summary=summary | {"rounds": rounds})

    def examine(self):
        from django.utils import timezone

        from trainer.school.models import Certificate, SignOff, Sitting

        now, version, members = timezone.now(), self.taught.rule_version, self.members
        middle, final = self.taught.exams.all()

        def sitting(exam, member, percent=None):
            result = {"finished_at": now, "percent": percent, "result": {"failures": []}}
            return Sitting(
                exam=exam,
                enrolment=member,
                number=1,
                title=exam.title,
                terms=exam.terms,
                rule_version=version,
                deadline=now + timedelta(hours=1),
                **(result | {"is_passed": percent >= 80} if percent else {}),
            )

        tested = [each for place, each in enumerate(members) if place % MODELS >= 3]
        Sitting.objects.bulk_create(
            [sitting(middle, each, 70 + place % 30) for place, each in enumerate(members)]
            + [sitting(final, each, 92) for each in tested]
            + [sitting(final, each) for each in members[2::MODELS][:20]]
        )
        by = {"saved_by": self.instructor, "rule_version": version, "tested_on": now.date()}
        SignOff.objects.bulk_create(
            SignOff(enrolment=each, is_passed=True, checklist=[], **by) for each in tested
        )
        issued = {"issued_by": self.instructor, "expires_on": now.date() + timedelta(365)}
        Certificate.objects.bulk_create(
            Certificate(enrolment=each, statement={"name": "D"}, **issued)
            for each in members[4::MODELS]
        )

    def brief(self):
        from django.utils import timezone

        from trainer.school.models import Briefing, BriefingDuty

        now, version = timezone.now(), self.taught.rule_version
        passed = {"acknowledged_at": now, "passed_at": now}
        briefings = Briefing.objects.bulk_create(
            Briefing(user=each.user, before=version, after=version, **(passed if n % 10 else {}))
            for n, each in enumerate(self.members)
        )
        BriefingDuty.objects.bulk_create(
            BriefingDuty(enrolment=each, briefing=briefing, due_on=now.date(), is_in_force=True)
            for each, briefing in zip(self.members, briefings, strict=True)
        )

    def let_answer(self, count):
        """The next so many, so that they are not always those on the page."""
        from django.db import transaction

        from tests.trainer.school.coursework import answer

        with transaction.atomic():
            for member in islice(self.turns, count):
                answer(member, "hand-total", right=1)

    def time(self, name="class", query="", answering=ANSWERING, is_poll=True):
        from django.urls import reverse

        self.let_answer(answering)
        address = reverse(f"school:{name}", args=[self.taught.pk]) + query
        return milliseconds_for(self.client, address, {"HX-Request": "true"} if is_poll else {})

    def time_from_nothing(self):
        """As on a new day, or after a change to what the whole class is judged by."""
        self.taught.renew_link()
        return self.time(answering=0, is_poll=False)


LIMITED = {
    "load": lambda intake: intake.time(is_poll=False),
    "poll": lambda intake: intake.time(),
    "poll, last page": lambda intake: intake.time(query=f"?page={intake.size}"),
    "poll, behind": lambda intake: intake.time(query="?show=behind"),
    "poll, search": lambda intake: intake.time(query="?q=さとう"),
}
# These are work for each person, and so grow with the class.
ONLY_REPORTED = {
    "judging everyone anew": Intake.time_from_nothing,
    "poll, a tenth answering": lambda intake: intake.time(answering=intake.size // 10),
    "common mistakes": lambda intake: intake.time("class_mistakes", answering=0),
}


def compare(intakes, measures, runs):
    times = {title: {FEW: [], MANY: []} for title in measures}
    for run in range(runs):
        for intake in sorted(intakes, key=lambda each: each.size, reverse=run % 2 == 0):
            switch_to(intake.database)
            # The server's chore has judged a large class, and its connections are kept.
            intake.time(answering=0)
            # Each takes its turn at coming first on a connection.
            for title in islice(cycle(measures), run, run + len(measures)):
                times[title][intake.size].append(measures[title](intake))
    ratios = []
    for title, spent in times.items():
        few, many = median(spent[FEW]), median(spent[MANY])
        ratios.append(many / few)
        print(f"{title:<32}{few:7.1f} ms{many:7.1f} ms{many / few:10.2f}")
    return ratios


def main():
    runs = runs_asked_for(__doc__, 10)
    with two_staffs(Intake) as intakes:
        from django.db import connection

        from trainer.school.overview.census import counts_of

        # As casino.server.serving has it.
        gc.freeze()
        gc.set_threshold(5000)
        print(f"{f'class view, {connection.display_name}':<32}{FEW:>10,}{MANY:>10,}     ratio")
        ratios = compare(intakes, LIMITED, runs)
        print("with no limit:")
        compare(intakes, ONLY_REPORTED, 2)
        for intake in intakes:
            switch_to(intake.database)
            print(counts_of(intake.taught))
    if max(ratios) > MOST_RATIO:
        sys.exit(f"A ratio is over {MOST_RATIO}.")


if __name__ == "__main__":
    main()
