"""Time pages of people in CPU milliseconds, with a staff of 200 and one of 2,000.

Each staff has a database of its own. With DATABASE_URL they are made on that PostgreSQL, which
must be on this Linux machine, since its process's time is counted too.
"""

import os
import sys
import tempfile
import time
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from statistics import median
from uuid import uuid4

from casino.commands import setup_django
from tests.benchmarks.scratch import client_of, runs_asked_for, use_copy, use_database

FEW, MANY = 200, 2000
MOST_RATIO = 1.5
NAMES = [("佐藤 由紀", "サトウ ユキ"), ("鈴木 健", "スズキ ケン"), ("Émile Roy", "")]


def pages_of(staff):
    """Each fills its page for the smaller staff too, so that both draw as many rows."""
    from django.urls import reverse

    register = reverse("school:register")
    return {
        "register": register,
        "register, last page": f"{register}?page={staff.size}",
        "register, search": f"{register}?q=さとう",
        "register, valid": f"{register}?certificate=valid",
        "register, by expiry": f"{register}?sort=expiry",
        "register, within 60 days": f"{register}?expires=60&sort=expiry",
        "register, owes a briefing": f"{register}?briefing=owed",
        "register, no running class": f"{register}?place=none",
    }


class Staff:
    """All were certified in an intake that is archived, and two thirds are in a standing class.

    Half have an expired certificate too. A third expire within 60 days, a third owe a briefing,
    and a tenth are recertifying.
    """

    def __init__(self, database, size):
        from django.db import connection

        from casino.accounts.models import User
        from tables.houserules.versions import create_rule_set
        from tests.fixtures import class_under
        from tests.trainer.houses import HOUSES
        from trainer.school.models import Enrolment

        self.database, self.size = database, size
        self.instructor = User.objects.create_user("t", None, display_name="T", role="instructor")
        rules = create_rule_set("Everything", HOUSES["everything"])
        self.intake, self.standing = (class_under(rules, self.instructor, name) for name in "AB")
        users = [
            User.objects.unsaved(f"d{n}", display_name="D", full_name=name, reading=reading)
            for n in range(size)
            for name, reading in [NAMES[n // 30 % 3]]
        ]
        User.objects.save_new(users)
        self.certify(
            Enrolment.objects.bulk_create(
                Enrolment(school_class=self.intake, user=u) for u in users
            )
        )
        serving = (user for n, user in enumerate(users) if n % 3)
        self.set_work(
            Enrolment.objects.bulk_create(
                Enrolment(school_class=self.standing, user=user) for user in serving
            )
        )
        if connection.vendor == "postgresql":
            # As its autovacuum soon would.
            connection.cursor().execute("VACUUM ANALYZE")
        self.client = client_of(self.instructor)

    def certify(self, members):
        from django.utils import timezone

        from trainer.school.models import Certificate, SignOff

        today = timezone.localdate()
        tested = {"tested_on": today, "checklist": [], "saved_by": self.instructor}
        SignOff.objects.bulk_create(
            SignOff(enrolment=each, is_passed=n % 25 > 0, **tested)
            for n, each in enumerate(members)
        )
        said = {"name": "D", "rules": "Everything", "rule_version": 1}
        days = [(each, -100) for each in members[::2]]
        days += [(each, n * 7 % 180) for n, each in enumerate(members)]
        Certificate.objects.bulk_create(
            Certificate(
                enrolment=each,
                statement=said,
                issued_by=self.instructor,
                expires_on=today + timedelta(left),
            )
            for each, left in days
        )
        self.intake.is_archived, self.intake.archived_at = True, timezone.now()
        self.intake.save()

    def set_work(self, members):
        from django.utils import timezone

        from tests.trainer.school.exams.candidates import set_exam
        from trainer.school.models import Briefing, BriefingDuty, Recertification

        today, version = timezone.localdate(), self.standing.rule_version
        owing = members[::2]
        briefings = Briefing.objects.bulk_create(
            Briefing(user=each.user, before=version, after=version) for each in owing
        )
        BriefingDuty.objects.bulk_create(
            BriefingDuty(enrolment=each, briefing=briefing, due_on=today, is_in_force=True)
            for each, briefing in zip(owing, briefings, strict=True)
        )
        exam = set_exam(self.standing)
        Recertification.objects.bulk_create(
            Recertification(enrolment=each, exam=exam, due=today, started_by=self.instructor)
            for each in members[::7]
        )


def switch_to(database):
    from django.db import connection

    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()
    use_database(database)


@contextmanager
def two_staffs(make=Staff):
    with tempfile.TemporaryDirectory(prefix="cutcard-bench-") as folder:
        os.environ["CUTCARD_DATA"] = folder
        setup_django()
        from django.core.management import call_command
        from django.db import connection

        given = connection.settings_dict["NAME"]
        if connection.vendor == "sqlite":
            call_command("migrate", verbosity=0)
            connection.close()
            yield [make(use_copy(Path(given), size), size) for size in (FEW, MANY)]
            return
        names = {size: f"bench_{uuid4().hex}" for size in (FEW, MANY)}
        try:
            connection.cursor().execute(f"CREATE DATABASE {names[FEW]}")
            switch_to(names[FEW])
            call_command("migrate", verbosity=0)
            switch_to(given)
            connection.cursor().execute(f"CREATE DATABASE {names[MANY]} TEMPLATE {names[FEW]}")
            yield [switch_to(name) or make(name, size) for size, name in names.items()]
        finally:
            switch_to(given)
            for name in names.values():
                connection.cursor().execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
            switch_to(given)


def cpu_seconds():
    """Of this process, and of the one in which PostgreSQL serves its connection."""
    from django.db import connection

    if connection.vendor == "sqlite":
        return time.process_time()
    scheduled = Path(f"/proc/{connection.connection.info.backend_pid}/schedstat").read_text()
    return time.process_time() + int(scheduled.split()[0]) / 1e9


def milliseconds_for(client, address, headers=None):
    from django.db import connection

    if connection.vendor == "sqlite":
        # Each request to the server opens one.
        connection.close()
    began = cpu_seconds()
    response = client.get(address, headers=headers)
    spent = 1000 * (cpu_seconds() - began)
    if response.status_code != 200:
        sys.exit(f"{address} answered {response.status_code}.")
    return spent


def measure(staffs, runs):
    from django.db import connection

    times = {}
    for run in range(runs):
        for staff in sorted(staffs, key=lambda each: each.size, reverse=run % 2 == 0):
            switch_to(staff.database)
            pages = pages_of(staff)
            # A server's connections to PostgreSQL are kept, and have read its catalogue.
            if run == 0 or connection.vendor == "postgresql":
                for address in pages.values():
                    staff.client.get(address)
            for title, address in pages.items():
                spent = milliseconds_for(staff.client, address)
                times.setdefault(title, {}).setdefault(staff.size, []).append(spent)
    print(f"{connection.display_name:<32}{FEW:>10,}{MANY:>10,}     ratio")
    ratios = []
    for title, spent in times.items():
        few, many = median(spent[FEW]), median(spent[MANY])
        ratios.append(many / few)
        print(f"{title:<32}{few:7.1f} ms{many:7.1f} ms{many / few:10.2f}")
    if max(ratios) > MOST_RATIO:
        sys.exit(f"A ratio is over {MOST_RATIO}.")


def main():
    runs = runs_asked_for(__doc__, 10)
    with two_staffs() as staffs:
        measure(staffs, runs)


if __name__ == "__main__":
    main()
