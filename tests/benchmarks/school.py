"""Time the class view in CPU milliseconds as attempts pile up, and measure the exports.

Each history has a scratch database of its own, so that a scan of a whole table shows too.
"""

import sys
import time
import tracemalloc

from tests.benchmarks.scratch import (
    client_of,
    growth,
    milliseconds_for,
    runs_asked_for,
    scratch_database,
    use_copy,
    use_database,
)

TRAINEES, FEW_TRAINEES = 200, 5
FEW, MANY = 100_000, 1_000_000
MOST_RATIO = 2
OVERDUE_ASSIGNMENTS = 5
WARM_UP_RUNS = 2


def copy_rows(model, user_id):
    """Gives every other trainee the same rows, in SQL, since the ORM would take many minutes."""
    from django.db import connection

    columns = [f.column for f in model._meta.concrete_fields if f.column not in ("id", "user_id")]
    listed, table = ", ".join(f'"{column}"' for column in columns), model._meta.db_table
    others = "SELECT DISTINCT user_id AS other FROM school_enrolment WHERE user_id != %s"
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("PRAGMA cache_size = -400000")
        cursor.execute(
            f"INSERT INTO {table} (user_id, {listed}) SELECT other, {listed} "
            f"FROM ({others}) CROSS JOIN {table} WHERE user_id = %s",
            [user_id, user_id],
        )


class School:
    """Classes of 200, 5 and 1, all drawn from 200 trainees who share that many attempts."""

    def __init__(self, empty_database, attempts):
        from casino.accounts.models import User
        from tables.houserules.versions import create_rule_set
        from tests.trainer.houses import HOUSES
        from tests.trainer.school.overview import classes
        from trainer.models import Attempt, DayTally, MistakeTally, SkillStanding
        from trainer.school.models import Enrolment, SchoolClass
        from trainer.school.overview.heat import HeatMap

        self.database = use_copy(empty_database, attempts)
        instructor = User.objects.create_user("teach", None, display_name="T", role="instructor")
        rules = create_rule_set("Everything", HOUSES["everything"])
        self.classes = {
            size: SchoolClass.objects.create(
                name="Intake", instructor=instructor, rule_set=rules, rule_version=rules.current
            )
            for size in (TRAINEES, FEW_TRAINEES, 1)
        }
        users = [classes.enrol(self.classes[TRAINEES], f"t{n}").user for n in range(TRAINEES)]
        for size, school_class in self.classes.items():
            for column in HeatMap(school_class).columns[:OVERDUE_ASSIGNMENTS]:
                classes.set_overdue(school_class, column.skill.name)
            for user in users[:size]:
                member = Enrolment.objects.get_or_create(school_class=school_class, user=user)[0]
                classes.sit(member, 90), classes.sign_off(member), classes.certify(member)
        classes.practise(self.classes[1].members.get(), attempts // TRAINEES)
        for model in (Attempt, SkillStanding, DayTally, MistakeTally):
            copy_rows(model, users[0].pk)
        if Attempt.objects.count() != attempts:
            sys.exit("The attempts were not stored.")
        self.client = client_of(instructor)

    def address(self, name, size):
        from django.urls import reverse

        use_database(self.database)
        return reverse(f"school:{name}", args=[self.classes[size].pk])

    def show_class(self, run):
        return milliseconds_for(self.client.get, self.address("class", TRAINEES))

    def queries(self, size):
        from django.db import connection

        address, made = self.address("class", size), []

        def count(execute, sql, *args):
            made.append(sql)
            return execute(sql, *args)

        with connection.execute_wrapper(count):
            milliseconds_for(self.client.get, address)
        return len(made)

    def download(self, name, size, *, whole=True):
        """Seconds until the first byte and until the last."""
        from asgiref.sync import async_to_sync

        began, first = time.perf_counter(), None
        response = self.client.get(self.address(f"export_{name}", size))

        async def read():
            nonlocal first
            async for chunk in response.streaming_content:
                if chunk and first is None:
                    first = time.perf_counter() - began
                    if not whole:
                        break

        async_to_sync(read)()
        return first, time.perf_counter() - began

    def show_export(self, title, name, size):
        first, last = self.download(name, size)
        tracemalloc.start()
        self.download(name, size)
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        print(f"{title:<36}first byte {first:.3f} s, last {last:.1f} s, peak {peak:.1f} MB")


def measure(empty, runs):
    schools = {attempts: School(empty, attempts) for attempts in (FEW, MANY)}
    ratio = growth("class view", School.show_class, schools, runs, WARM_UP_RUNS)
    few, many = schools[FEW].queries(FEW_TRAINEES), schools[MANY].queries(TRAINEES)
    print(f"queries: {few} for {FEW_TRAINEES} trainees, {many} for {TRAINEES}")
    first, _ = schools[MANY].download("answers_csv", TRAINEES, whole=False)
    print(f"{f'csv, {MANY:,} answers':<36}first byte {first:.3f} s")
    for ending in ("csv", "xlsx"):
        schools[MANY].show_export(f"{ending}, {TRAINEES} trainees", f"summary_{ending}", TRAINEES)
        for attempts, school in schools.items():
            title = f"{ending}, {attempts // TRAINEES:,} answers"
            school.show_export(title, f"answers_{ending}", 1)
    if many > few or ratio > MOST_RATIO:
        sys.exit(f"The queries grow, or the ratio is over {MOST_RATIO}.")


def main():
    runs = runs_asked_for(__doc__, 10)
    with scratch_database() as empty:
        measure(empty, runs)


if __name__ == "__main__":
    main()
