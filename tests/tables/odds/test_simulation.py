import multiprocessing
import random
import statistics
from dataclasses import replace

import pytest

from tables.blackjack import dealer
from tables.blackjack.money import HALF
from tables.blackjack.payouts import winnings
from tables.blackjack.rules import Rules
from tables.blackjack.steps import Burn
from tables.odds import simulation as simulation_module
from tables.odds.simulation import CutCard, Simulation, unrounded_bet
from tables.odds.simulation_pool import WorkerLostError, simulate
from tables.odds.solution import Solution
from tables.odds.strategy import Strategy
from tables.odds.tally import FEWEST_SHOES, Tally

CUT_CARD = CutCard(burn=1, penetration=75)


def simulation_of(cut_card=None, **settings):
    return Simulation(Strategy.of(Solution.of(Rules.from_mapping(settings))), 1, cut_card)


def tally_of(shoes, bet=1):
    tally = Tally(bet)
    for nets in shoes:
        tally.add_shoe(nets)
    return tally


@pytest.fixture
def running_workers():
    """Not the analysis process, which another test may have started."""
    others = set(multiprocessing.active_children())
    return lambda: list(set(multiprocessing.active_children()) - others)


@pytest.mark.long
def test_the_exact_edge_lies_in_the_interval():
    # So far from even that a few thousand rounds tell it from the same game without premiums.
    simulation = simulation_of(five_under="3:1", six_seven_eight="2:1", hole_card="none")
    rules = simulation.strategy.rules
    low, high = simulate(simulation, 8000).interval
    assert low < Solution.of(rules).house_edge() < high
    assert high < Solution.of(replace(rules, five_under=None)).house_edge()


@pytest.mark.parametrize("cut_card", [None, CUT_CARD])
@pytest.mark.long
def test_the_seed_decides_the_result_and_the_workers_do_not(cut_card, running_workers):
    simulation = simulation_of(cut_card)
    alone = simulate(simulation, 1201)
    assert alone.rounds == 1201
    assert simulate(simulation, 1201, workers=3) == alone
    assert not running_workers()
    assert replace(simulation, seed=2).play_shoes(range(9)) != simulation.play_shoes(range(9))


def test_a_lost_worker_ends_the_simulation_and_the_other_workers(running_workers):
    def kill_one(played):
        if len(workers := running_workers()) == 2:
            workers[0].kill()

    with pytest.raises(WorkerLostError):
        simulate(simulation_of(), 10**5, workers=2, progress=kill_one)
    assert not running_workers()


def test_a_fresh_shoe_is_the_same_however_few_cards_are_shuffled(monkeypatch):
    simulation = simulation_of(decks=1)
    monkeypatch.setattr(simulation_module, "_CARDS_AT_A_TIME", 52)
    whole = simulation.play_shoes(range(200))
    monkeypatch.setattr(simulation_module, "_CARDS_AT_A_TIME", 3)
    assert simulation.play_shoes(range(200)) == whole


@pytest.mark.parametrize(("burn", "penetration"), [(0, 50), (5, 10), (3, 95)])
def test_a_shoe_is_burned_once_and_dealt_to_its_cut_card(burn, penetration, monkeypatch):
    finished, play = [], dealer.play

    def watched(*moves):
        if (round := play(*moves)).is_over:
            finished.append(round)
        return round

    monkeypatch.setattr(dealer, "play", watched)
    [nets] = simulation_of(CutCard(burn, penetration), decks=2).play_shoes(range(1))
    assert nets == [round.spot(1).net for round in finished]
    assert finished[0].log.count(Burn()) == burn
    assert not any(Burn() in round.log for round in finished[1:-1])
    ends = [0, *(round.shoe.position for round in finished)]
    assert [round.shoe.discards for round in finished[:-1]] == ends[:-2]
    assert ends[-2] <= 104 * penetration // 100 < ends[-1]


def test_no_payout_on_the_bet_is_rounded():
    rules = Rules.from_mapping({"blackjack_pays": "6:5", "five_under": "4:3", "smallest_chip": 100})
    bet = unrounded_bet(rules)
    for odds in (HALF, rules.blackjack_pays, rules.five_under):
        assert winnings(rules, bet, odds) == bet * odds.ratio


def test_table_limits_do_not_bind_the_bet():
    limited, free = simulation_of(min_bet=500, max_bet=500), simulation_of()
    assert limited.play_shoes(range(20)) == free.play_shoes(range(20))


def test_the_figures_of_independent_rounds():
    nets = random.Random(1).choices([-200, -100, 0, 100, 150], k=400)
    tally = tally_of(([net] for net in nets), bet=100)
    edge, deviation = -statistics.mean(nets) / 100, statistics.stdev(nets) / 100
    margin = 1.959964 * deviation / 20
    assert (tally.house_edge, tally.deviation) == pytest.approx((edge, deviation))
    assert tally.interval == pytest.approx((edge - margin, edge + margin))


def test_the_interval_holds_when_a_shoes_rounds_go_together():
    chance = random.Random(1)

    def shoe():
        # A short shoe of wins or a long one of losses: on average, a round loses a half.
        return [1] * 2 if chance.random() < 0.5 else [-1] * 6

    intervals = [tally_of(shoe() for _ in range(200)).interval for _ in range(500)]
    assert 0.92 < statistics.mean(low < 0.5 < high for low, high in intervals) < 0.98


def test_too_few_rounds_give_no_figure_rather_than_a_wrong_one():
    assert tally_of([[1]]).deviation is None
    assert tally_of([[1, -1, 1]] * (FEWEST_SHOES - 1)).interval is None
