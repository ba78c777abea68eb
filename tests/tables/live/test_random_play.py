"""Seeded chaos at one table: whatever happens, every screen renders and the audit is clean."""

import random
import re

import pytest

from tables.houserules.versions import save_version
from tables.live.played import Played
from tables.live.state import TableState
from tables.models import Round, Table
from tables.play.forms import bet_field_name
from tests.fixtures import house_with
from tests.players import accepted, quote_in, run_out_the_clock, set_balance
from tests.tables.blackjack.random_play import random_rules


def random_settings(rng):
    rules = random_rules(
        rng,
        decks=rng.choice([1, 1, 6]),
        spots=rng.choice([2, 3, 7]),
        bettors_per_spot=rng.choice([1, 2, 3, 3, 3]),
        smallest_chip="0.5",
    )
    return {
        **rules.to_mapping(),
        "penetration": rng.choice([50, 95]),
        "shuffler": rng.choice(["shoe", "continuous"]),
    }


def place_bets(rng, seated):
    frame, fields = seated.frame, {}
    spots = re.search(r'data-spots="([\d ]*)"', frame)[1].split()
    for spot in rng.sample(spots, rng.randint(1, len(spots))):
        fields[bet_field_name(spot)] = rng.choice(["5", "7.5", "12"])
        for name in Table.objects.get().rules.house.rules.side_bets:
            fields[bet_field_name(spot, name)] = rng.choice(["", "5.5"])
    accepted(seated.post("bet", **quote_in(frame), **fields))


def make_a_move(rng, seated):
    mode = seated.mode
    if mode == "asked":
        buttons = [button for button in seated.buttons if button != "for-less"]
        eager = [button for button in buttons if button in ("split", "double")]
        seated.choose(rng.choice(eager * 3 + buttons))
    elif mode == "betting" and rng.random() < 0.8:
        place_bets(rng, seated)
    elif mode == "ready" and rng.random() < 0.2:
        seated.take_back()
    elif mode == "resting":
        seated.sit()
    elif mode in ("watching", "betting") or rng.random() < 0.1:
        action = rng.choice(["sit", "behind", "behind"])
        taken = re.findall(rf'id="{action}-(\d)"', seated.frame)
        assert seated.post(action, spot=rng.choice([*taken, 7])).status_code in {200, 409}


@pytest.mark.sample(1)
@pytest.mark.parametrize("seed", range(8))
def test_random_play(player, alice, bob, admin, make_table, seed):
    rng = random.Random(seed)
    table = make_table(**random_settings(rng))
    players = [player(user, table) for user in (alice, bob, admin)]
    for seated in players:
        set_balance(seated.user, 100_000)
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
    for page in ("/wallet/", "/tables/history/", "/tables/history/rounds.csv"):
        assert all(seated.client.get(page).status_code == 200 for seated in players)
