"""Time grading and the progress page, in CPU milliseconds, after little practice and after much.

Each history has a scratch database of its own, so that a scan of a whole table shows too.
"""

import sys

from tests.benchmarks.scratch import (
    client_of,
    growth,
    milliseconds_for,
    runs_asked_for,
    scratch_database,
    use_copy,
)

FEW, MANY = 1_000, 100_000
MOST_RATIO = 1.5
WARM_UP_RUNS = 5
MISS_EVERY = 8
SKILL = "blackjack-payout"


class History:
    """One trainee with that many stored attempts, and a browser that is signed in."""

    def __init__(self, empty_database, attempts):
        from casino.accounts.models import User
        from tables.houserules.versions import create_rule_set
        from tests.trainer.course.progress.history import store_history
        from tests.trainer.houses import HOUSES
        from trainer.course.trainee import Trainee

        self.database = use_copy(empty_database, attempts)
        user = User.objects.create_user("trainee", None, display_name="Trainee")
        self.trainee = Trainee(user.pk, create_rule_set("Everything", HOUSES["everything"]))
        store_history(self.trainee, attempts)
        self.client = client_of(user)
        self.drill = self.address("drill", SKILL) + "?level=1"
        self.client.get(self.drill)

    def address(self, name, *args):
        from django.urls import reverse

        return reverse(f"trainer:{name}", args=[self.trainee.rule_set.pk, *args])

    def grade(self, run):
        from tests.trainer.replies import near_misses, sent_for
        from trainer.course.practice.attempt_words import Asked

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


def main():
    runs = runs_asked_for(__doc__, 100)
    # The page first, since grading adds attempts.
    actions = {"progress page": History.show_progress, "grading": History.grade}
    with scratch_database() as empty:
        histories = {attempts: History(empty, attempts) for attempts in (FEW, MANY)}
        ratios = [growth(*named, histories, runs, WARM_UP_RUNS) for named in actions.items()]
    if max(ratios) > MOST_RATIO:
        sys.exit(f"A ratio is over {MOST_RATIO}.")


if __name__ == "__main__":
    main()
