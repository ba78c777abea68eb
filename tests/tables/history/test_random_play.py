"""Seeded live play under random rules: the download settles to what the ledger paid."""

import json
import random
import re
from types import SimpleNamespace

from django.db.models import Sum

from tables.blackjack.money import parse_amount
from tables.blackjack.moves import Bet
from tables.blackjack.steps import ShuffleDiscards
from tables.live import service
from tables.live.played import Played
from tables.live.state import TableState
from tables.models import Round
from tables.reports.audit import faults
from tables.wallets.models import Wallet
from tests.players import run_out_the_clock, set_balance
from tests.processes import CUTCARD, run
from tests.tables.blackjack.random_play import answer_to, random_rules
from tests.tables.history.rounds import download


def play_a_round(rng, table):
    state = TableState.read(table.pk)
    rules, window = state.house.rules, state.table.window

    def stake():
        return 500 + 50 * rng.randint(0, 40)

    for user in dict.fromkeys(held.user_id for held in (*state.seats.values(), *state.backers)):
        bets = [
            Bet(spot, stake(), {bet: stake() for bet in rules.side_bets if rng.random() < 0.5})
            for spot in (*state.spots_of(user), *state.places_of(user))
        ]
        service.place_bets(table.pk, user, service.Quote(window, state.betting_turn(user)), bets)
    while played := TableState.read(table.pk).played:
        if rng.random() < 0.1:
            run_out_the_clock(table)
            continue
        move = answer_to(rng, rules, rng.choice(played.round.choices))
        quote = service.Quote(window, played.turn_of_spot(move.spot, move.bettor))
        service.choose(table.pk, played.bettors[move.spot, move.bettor], quote, move)


def test_written_rounds_settle_to_what_was_paid(
    make_table, alice, bob, admin, sign_in, monkeypatch, tmp_path
):
    rng = random.Random(1)
    seeds = SimpleNamespace(token_hex=lambda size: rng.randbytes(size).hex())
    monkeypatch.setattr("tables.live.game.secrets", seeds)
    for user in (alice, bob, admin):
        set_balance(user, 100_000)
    for number in range(5):
        rules = random_rules(rng, decks=rng.choice([1, 1, 6]), smallest_chip="0.5")
        table = make_table(str(number), **rules.to_mapping(), penetration=95, burn=number % 4)
        spots = rng.sample(rules.spot_numbers, min(rng.randint(2, 6), max(1, rules.spots - 1)))
        for index, spot in enumerate(spots):
            owner, other = (alice, bob) if index % 2 == 0 else (bob, alice)
            service.sit(table.pk, owner.pk, spot)
            for backer in rng.sample([other, admin], rules.bettors_per_spot - 1):
                service.stand_behind(table.pk, backer.pk, spot)
        for _ in range(4):
            play_a_round(rng, table)

    file = tmp_path / "rounds.jsonl"
    file.write_text(download(sign_in(alice), "rounds.jsonl"), encoding="utf-8")
    replayed = run([*CUTCARD, "replay", str(file), "--json"], tmp_path)
    assert replayed.returncode == 0, replayed.stdout
    settled = {}
    lines = file.read_text(encoding="utf-8").splitlines()
    for line, result in zip(lines, replayed.stdout.splitlines(), strict=True):
        written, result = json.loads(line), json.loads(result)
        del result["steps"]
        assert written["expect"] == result
        title, _colon, own = written["name"].partition(":")
        number = int(title.split()[1])
        settled[number] = 0
        for spot, backer in re.findall(r"(\d)(?: \(backer (\d)\))?", own):
            bettor = result["spots"][int(spot) - 1]
            bettor = bettor["behind"][int(backer) - 1] if backer else bettor
            settled[number] += parse_amount(bettor["net"])
    entries = Wallet.objects.get(user=alice).entries.exclude(transfer__round_number=None)
    assert settled == dict(entries.values_list("transfer__round_number").annotate(Sum("amount")))
    assert len(settled) == 20
    assert any("(backer 2)" in line for line in lines)
    assert list(faults()) == []

    assert any(ShuffleDiscards() in Played.replay(each).round.log for each in Round.objects.all())
