"""Finished rounds for the tests of the history."""

from tables.blackjack.steps import Void, VoidReason
from tables.live.game import playing
from tables.live.inputs import BY_DEALER
from tables.models import Round, RoundResult
from tests.pages import body_of

HISTORY = "/tables/history/"


def call_off(table):
    with playing(table.pk) as game:
        game.record(Void(VoidReason.CALLED_OFF), BY_DEALER)


def repeat_last_round(times):
    """A long history, quickly: copies that the ledger knows nothing of."""
    result = RoundResult.objects.latest("id")
    fields = Round.objects.values().get(pk=result.round_id) | {"id": None}
    RoundResult.objects.bulk_create(
        RoundResult(
            round=round,
            user_id=result.user_id,
            staked=result.staked,
            net=result.net,
            balance=result.balance + result.net * count,
        )
        for count, round in enumerate(
            Round.objects.bulk_create(Round(**fields) for _ in range(times)), 1
        )
    )


def download(client, name, **options):
    return body_of(client.get(HISTORY + name, **options)).decode()
