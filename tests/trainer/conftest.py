import pytest
from django.urls import reverse

from tests.trainer.questions import betting
from trainer.models import Attempt


class Trainee:
    def __init__(self, user, client, rule_set):
        self.user, self.client, self.rule_set = user, client, rule_set
        self.url = reverse("trainer:drill", args=[rule_set.pk, "blackjack-payout"])

    def ask(self, bet):
        with betting(bet):
            self.client.get(self.url)
        return self.open_attempt()

    def open_attempt(self):
        return Attempt.objects.get(user=self.user, rule_set=self.rule_set, answered_at=None)

    def page(self, **query):
        return self.client.get(self.url, query)

    def answer(self, attempt, typed, *, htmx=True):
        headers = {"HX-Request": "true"} if htmx else {}
        data = {"attempt": attempt.pk, "answer": typed}
        response = self.client.post(self.url, data, headers=headers)
        attempt.refresh_from_db()
        return response


@pytest.fixture
def trainee_under(alice, sign_in, make_rule_set):
    def trainee_under(rule_set=None, user=alice, **settings):
        return Trainee(user, sign_in(user), rule_set or make_rule_set(**settings))

    return trainee_under


@pytest.fixture
def trainee(trainee_under):
    return trainee_under()
