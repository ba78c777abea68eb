"""Someone who practises through the pages."""

from contextlib import nullcontext

from django.urls import reverse

from tests.trainer.pages import betting
from tests.trainer.replies import near_misses, sent_for, taught_for
from trainer.course.practice.attempt_words import Asked
from trainer.drills.course import Course
from trainer.models import Attempt


class Learner:
    """Practises by HTTP, and looks up keys in the database."""

    def __init__(self, user, client, rule_set):
        self.user, self.client, self.rule_set = user, client, rule_set
        self.url = self.address("drill", "blackjack-payout")

    def address(self, name, *args):
        return reverse(f"trainer:{name}", args=[self.rule_set.pk, *args])

    def go_to(self, name, *args, query=""):
        self.url = self.address(name, *args) + query
        return self.page()

    def page(self):
        return self.client.get(self.url)

    def open_attempt(self):
        mine = Attempt.objects.filter(user=self.user, rule_set=self.rule_set, answered_at=None)
        return mine.latest("id")

    def ask(self, bet=None):
        # First, so that what the rules allow is found out with real bets.
        Course(self.rule_set.current.house).skill("blackjack-payout")
        with betting(bet) if bet else nullcontext():
            self.page()
        return self.open_attempt()

    def send(self, attempt, data, *, htmx=True):
        headers = {"HX-Request": "true"} if htmx else {}
        response = self.client.post(self.url, {"attempt": attempt.pk, **data}, headers=headers)
        attempt.refresh_from_db()
        return response

    def type(self, attempt, typed, **options):
        return self.send(attempt, {"answer": typed}, **options)

    def say(self, attempt, total="", call="", amounts="", heard="", **more):
        said = {"total": total, "call": call, "amounts": amounts}
        return self.send(attempt, {"heard": heard or total or amounts or call, **said, **more})

    def pay(self, attempt, counts):
        return self.send(attempt, {f"chip-{chip}": count for chip, count in counts.items()})

    def answer(self, right=True, attempt=None, **options):
        attempt = attempt or self.open_attempt()
        form = Asked.of(attempt).posed.form
        value = attempt.key if right else near_misses(form, attempt.key)[0]
        taught = taught_for(attempt) if right else None
        return self.send(attempt, sent_for(form, value, taught), **options)
