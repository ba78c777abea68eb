"""Seeded chaos at one table: whatever happens, every screen renders and the audit is clean."""

import random

import pytest

from tables.houserules.versions import save_version
from tables.live.played import Played
from tables.live.state import TableState
from tables.models import Round, Table
from tests.fixtures import PREMIUMS, SIDE_BETS, house_with
from tests.players import accepted, quote_in, run_out_the_clock


def random_settings(rng):
    return {
        "decks": rng.choice([1, 1, 6]),
        "penetration": rng.choice([50, 95]),
        "hole_card": rng.choice(["peek", "none"]),
        "blackjack_takes": rng.choice(["all", "original"]),
        "surrender": rng.choice(["late", "early"]),
        "blackjack_pays": rng.choice(["3:2", "6:5"]),
        "rounding": rng.choice(["up", "down"]),
        "double_for_less": True,
        "resplit_aces": True,
        **PREMIUMS,
        **SIDE_BETS,
    }


def make_a_move(rng, seated):
    mode = seated.mode
    if mode == "asked":
        buttons = [button for button in seated.buttons if button != "for-less"]
        seated.choose("split" if "split" in buttons else rng.choice(buttons))
    elif mode == "betting":
        spot = seated.table.seats.filter(user=seated.user).first().spot
        sides = {f"{name}_{spot}": rng.choice(["", "1.5"]) for name in ("pairs", "three_card")}
        seated.bet(rng.choice(["5", "7.5", "12"]), **sides)
    elif mode == "ready" and rng.random() < 0.2:
        accepted(seated.post("take-back", **quote_in(seated.frame)))
    elif mode == "resting":
        seated.sit()
    elif mode == "watching" or rng.random() < 0.1:
        assert seated.post("sit", spot=rng.randint(1, 7)).status_code in {200, 409}


@pytest.mark.sample(1)
@pytest.mark.parametrize("seed", range(3))
def test_random_play(player, alice, bob, admin, make_table, seed):
    rng = random.Random(seed)
    table = make_table(**random_settings(rng))
    players = [player(user, table) for user in (alice, bob, admin)]
    while Round.objects.filter(status="settled").count() < 8:
        seated, luck = rng.choice(players), rng.random()
        if luck < 0.02:
            save_version(table.rule_set, house_with(**random_settings(rng)))
        elif luck < 0.05:
            accepted(seated.post("leave"))
        elif luck < 0.07:
            seated.post("sit-out")
        elif luck < 0.12 and Table.objects.get().deadline:
            run_out_the_clock(table)
        else:
            make_a_move(rng, seated)
        state = TableState.read(table.pk)
        for kept in filter(None, (state.played, state.last_played())):
            assert kept == Played.replay(kept.stored)
    assert all("Limits" in seated.page for seated in players)
