"""Time grading and the progress page, in CPU milliseconds, after little practice and after much.

Each history has a scratch database of its own, so that a scan of a whole table shows too.
"""

import argparse
import os
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from casino.commands import setup_django

FEW, MANY = 1_000, 100_000
MOST_RATIO = 1.5
WARM_UP_RUNS = 5
MISS_EVERY = 8
SKILL = "blackjack-payout"


def use_database(path):
    """The next query opens a connection, as each request to the server does."""
    from django.db import connection

    connection.close()
    connection.settings_dict["NAME"] = path


def milliseconds_for(send, *args, **options):
    from django.db import connection

    connection.close()
    began = time.process_time()
    response = send(*args, **options)
    spent = 1000 * (time.process_time() - began)
    if response.status_code != 200:
        sys.exit(f"{args[0]} answered {response.status_code}.")
    return spent


class History:
    """One trainee with that many stored attempts, and a browser that is signed in."""

    def __init__(self, empty_database, attempts):
        from django.test import Client

        from casino.accounts.models import User
        from tables.houserules.versions import create_rule_set
        from tests.trainer.course.progress.history import store_history
        from tests.trainer.houses import HOUSES
        from trainer.course.trainee import Trainee

        self.database = shutil.copy(empty_database, empty_database.with_stem(str(attempts)))
        use_database(self.database)
        user = User.objects.create_user("trainee", None, display_name="Trainee")
        self.trainee = Trainee(user.pk, create_rule_set("Everything", HOUSES["everything"]))
        store_history(self.trainee, attempts)
        self.client = Client(headers={"host": "localhost"})
        self.client.force_login(user)
        self.drill = self.address("drill", SKILL) + "?level=1"
        self.client.get(self.drill)

    def address(self, name, *args):
        from django.urls import reverse

        return reverse(f"trainer:{name}", args=[self.trainee.rule_set.pk, *args])

    def grade(self, run):
        from tests.trainer.replies import near_misses, sent_for
        from trainer.course.practice.shown import Asked

        attempt = self.trainee.attempts.get(answered_at=None)
        form, is_right = Asked.of(attempt).posed.form, run % MISS_EVERY != 0
        value = attempt.key if is_right else near_misses(form, attempt.key)[0]
        data = {"attempt": attempt.pk, **sent_for(form, value)}
        spent = milliseconds_for(self.client.post, self.drill, data, headers={"HX-Request": "true"})
        attempt.refresh_from_db()
        if attempt.is_right is not is_right:
            sys.exit("An answer was not graded.")
        return spent

    def show_progress(self, run):
        return milliseconds_for(self.client.get, self.address("progress"))


def show(name, times):
    low, _, high = quantiles(times)
    print(f"{name:<36}{median(times):7.1f} ms  (quartiles {low:.1f} and {high:.1f})")


def compare(name, action, histories, runs):
    """The ratio of the medians. The histories take turns, and also take turns to go first."""
    times = {attempts: [] for attempts in histories}
    for run in range(-WARM_UP_RUNS, runs):
        for attempts in sorted(histories, reverse=run % 2 == 0):
            use_database(histories[attempts].database)
            times[attempts].append(action(histories[attempts], run))
    few, many = (times[attempts][WARM_UP_RUNS:] for attempts in (FEW, MANY))
    show(f"{name}, {FEW:,} attempts", few)
    show(f"{name}, {MANY:,} attempts", many)
    ratio = median(many) / median(few)
    print(f"{'ratio':<36}{ratio:7.2f}")
    return ratio


def measure(runs):
    from django.core.management import call_command
    from django.db import connection

    call_command("migrate", verbosity=0)
    connection.close()
    empty = Path(connection.settings_dict["NAME"])
    histories = {attempts: History(empty, attempts) for attempts in (FEW, MANY)}
    # The page first, since grading adds attempts.
    actions = {"progress page": History.show_progress, "grading": History.grade}
    return [compare(name, action, histories, runs) for name, action in actions.items()]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100, help="of each (default: %(default)s)")
    args = parser.parse_args()
    if args.runs < 2:
        parser.error("--runs must be at least 2")
    with tempfile.TemporaryDirectory(prefix="cutcard-bench-") as folder:
        os.environ["CUTCARD_DATA"] = folder
        setup_django()
        ratios = measure(args.runs)
    if max(ratios) > MOST_RATIO:
        sys.exit(f"A ratio is over {MOST_RATIO}.")


if __name__ == "__main__":
    main()
