from collections import Counter
from functools import cache
from itertools import pairwise
from random import Random
from statistics import median
from types import SimpleNamespace

import pytest

from tables.blackjack.house.working import stake_of
from tables.blackjack.moves import Act, Action, Answer, Follow, Following
from tables.blackjack.steps import Deal, FeedShuffler, Pay, Shuffle
from tables.odds.analysis import analyse_with_strategy
from tables.odds.strategy import Strategy
from tests.fixtures import house_with
from tests.trainer.houses import HOUSES
from tests.trainer.seat.backed import published
from tests.trainer.seat.plans import random_house
from trainer.drills.course import Course
from trainer.seat.incidents import INCIDENTS
from trainer.seat.options import Crowd, Emphasis, Options
from trainer.seat.places import Place
from trainer.seat.plan import PlannedRound
from trainer.seat.planning import themes, unusual_rules
from trainer.seat.planning.planting import played_out
from trainer.seat.position import Position
from trainer.shifts import planning, weighting

EVERYTHING = HOUSES["everything"]
UNUSUAL = house_with(
    bettors_per_spot=3,
    dealer_22="push",
    peek_under="ace",
    blackjack_takes="one_bet",
    must_hit_11=True,
    double_cards="any",
    insurance_limit="full",
    even_money_against_ten=True,
    side_bets=published("dealer_bust"),
)
every_house = pytest.mark.parametrize("house", HOUSES.values(), ids=HOUSES)


@cache
def chart_for(rules):
    return Strategy.from_bytes(rules, analyse_with_strategy(rules)[1])


@pytest.fixture(autouse=True)
def _charts_without_a_database(monkeypatch):
    monkeypatch.setattr(planning, "strategy_of", lambda version: chart_for(version.house.rules))


def shift_under(house, random, **options):
    shift = SimpleNamespace(
        rule_version=SimpleNamespace(house=house),
        options=Options(**{"crowd": Crowd.WILD} | options).under(house.rules).to_json(),
        exercise=None,
    )
    planning.prepare(shift, random)
    return shift


def plans_of(shift, random):
    numbers = range(1, shift.options["rounds"] + 1)
    return [PlannedRound.from_json(planning.next_plan(shift, n, random).to_json()) for n in numbers]


def dealt(house, seed=0, **options):
    """Each stored plan, and its round as a good dealer leaves it."""
    random = Random(seed)
    plans = plans_of(shift_under(house, random, **options), random)
    return [(plan, played_out(Position.start(house, plan)).round) for plan in plans]


@every_house
@pytest.mark.long
def test_a_full_table_deals_from_a_real_shoe(house):
    seen, is_new, is_taken_over = Counter(), True, house.procedure.burn_at_relief
    is_continuous = house.shuffler == "continuous"
    for plan, round in dealt(house, players=7, rounds=6, incident_percent=50):
        assert plan.burn == (1 if is_taken_over else house.burn * is_new * (not is_continuous))
        assert (FeedShuffler() in round.log) is is_continuous
        is_taken_over = False
        assert round.is_over and 0 < len(plan.cards) - round.shoe.position <= 5
        seen.update(plan.cards[: round.shoe.position])
        assert max(seen.values()) <= house.rules.decks
        if is_new := is_continuous or Shuffle() in round.log:
            seen.clear()
        assert seen.total() <= 52 * house.rules.decks * house.penetration // 100


@every_house
def test_stacks_are_allowed_countable_and_mostly_near_the_minimum(house):
    random = Random(1)
    shift = shift_under(house, random, players=5, rounds=12, crowd=Crowd.TIMID)
    plans = plans_of(shift, random)
    for plan in plans:
        assert [bet.spot for bet in plan.bets if not bet.bettor] == list(planning.names_at(shift))
        for bet in plan.bets:
            house.check_bet(bet)
        for stack in plan.stakes.values():
            assert len(stack) <= 3 and sum(pile.chips for pile in stack) <= 8
            assert list(stack) == sorted(stack, reverse=True)
    amounts = [bet.amount for plan in plans for bet in plan.bets if not bet.bettor]
    assert median(amounts) <= 3 * house.limits.least and len(set(amounts)) >= 3
    assert len(set(planning.names_at(shift).values())) == min(5, house.rules.spots)


def test_a_shift_of_five_rounds_meets_a_shuffle_and_the_burn_after_it():
    for seed in range(10):
        rounds = dealt(EVERYTHING, seed, players=1, rounds=5)
        assert any(Shuffle() in one[1].log and then[0].burn for one, then in pairwise(rounds))


def test_a_dealer_who_voids_a_round_at_once_still_meets_its_cut_card():
    house = house_with(decks=1, procedure={"remedies": {"bet_changed": "void_round"}})
    rounds = dealt(house, players=4, rounds=20, incident_percent=100)
    voided = [plan for plan, round in rounds if round.is_void and Shuffle() in round.log]
    assert voided
    for plan in voided:
        position = Position.start(house, plan)
        while position.duties:
            position = position.after(position.duties[0])
        assert Shuffle() in position.round.log


@every_house
@pytest.mark.long
def test_incidents_come_at_the_rate_asked_for(house):
    random = Random(2)
    shift = shift_under(house, random, players=1, rounds=12, incident_percent=50)
    assert sum(plan.planted is not None for plan in plans_of(shift, random)) == 6
    # With one chip and no insurance, nothing is under the minimum, coloured up or insured.
    lacks = {"under_minimum", "colour_up", "over_insurance"} if house is HOUSES["bare"] else set()
    assert set(INCIDENTS) - set(shift.carried["incidents"]) == lacks


@pytest.mark.long
def test_incidents_are_spread_evenly_and_a_bet_at_the_limit_is_no_tell():
    random = Random(3)
    plans = plans_of(
        shift_under(EVERYTHING, random, players=1, rounds=110, incident_percent=50), random
    )
    counts = Counter(plan.planted.name for plan in plans if plan.planted)
    assert set(counts) == set(INCIDENTS) and all(4 <= count <= 6 for count in counts.values())
    at_most = [p for p in plans if any(bet.amount == EVERYTHING.limits.most for bet in p.bets)]
    assert len(at_most) >= 1.8 * counts["over_maximum"]


def test_a_late_bet_finds_a_free_spot_at_a_full_table():
    random = Random(4)
    shift = shift_under(EVERYTHING, random, players=7, rounds=2, incident_percent=100)
    shift.carried["incidents"] = {"late_bet": 0}
    for plan in plans_of(shift, random):
        assert len(plan.bets) == 6 and plan.planted.place not in plan.stakes


@every_house
@pytest.mark.long
def test_a_weighted_shoe_gives_what_the_rules_have_in_most_rounds(house):
    shown = {
        Emphasis.SPLITS: lambda round: any(len(spot.hands) > 1 for spot in round.spots),
        Emphasis.INSURANCE: lambda round: any(s.wager == "insurance" for s in round.settlements),
        Emphasis.MANY_CARDS: lambda round: (
            themes.LONG_HAND.is_in(round) or themes.LONG_DRAW.is_in(round)
        ),
        Emphasis.PREMIUMS: lambda round: any(
            step.outcome in house.rules.premiums for step in round.settlements
        ),
    }
    for emphasis, is_shown in shown.items():
        rounds = dealt(house, players=1, rounds=12, crowd=Crowd.TIMID, emphases=(emphasis,))
        count = sum(is_shown(round) for _plan, round in rounds)
        assert count > 6 if emphasis in weighting.emphases_of(house) else count == 0


@pytest.mark.parametrize("skill", weighting.BY_SKILL)
@pytest.mark.long
def test_a_weak_skill_brings_its_kind_of_round(skill):
    assert any(Course(house).skill(skill) for house in HOUSES.values())
    house, random = UNUSUAL if skill == "betting-behind" else EVERYTHING, Random(5)
    shift = shift_under(house, random, rounds=8, crowd=Crowd.MIXED)
    shift.carried["weak"] = {skill: 1}
    rounds = [played_out(Position.start(house, plan)).round for plan in plans_of(shift, random)]
    assert sum(any(t.is_in(round) for t in weighting.BY_SKILL[skill]) for round in rounds) > 4


def test_players_by_the_chart_never_leave_it():
    chart, random = chart_for(EVERYTHING.rules), Random(6)
    emphases = (Emphasis.PREMIUMS, Emphasis.SPLITS)
    shift = shift_under(EVERYTHING, random, rounds=15, crowd=Crowd.BY_THE_CHART, emphases=emphases)
    for plan in plans_of(shift, random):
        best = Position.start(
            EVERYTHING, plan, lambda r, c: chart.best(r.up_card, r.spot(c.spot), c)
        )
        assert played_out(best).round.log == played_out(Position.start(EVERYTHING, plan)).round.log


@pytest.mark.long
def test_wild_players_bet_more_draw_more_and_sometimes_stake_for_less():
    timid, wild = (
        dealt(EVERYTHING, players=4, rounds=20, crowd=crowd, emphases=(Emphasis.INSURANCE,))
        for crowd in (Crowd.TIMID, Crowd.WILD)
    )

    def cards(rounds):
        return sum(isinstance(m, Deal) and m.spot > 0 for _plan, r in rounds for m in r.log)

    def staked(rounds):
        return sum(bet.amount for plan, _round in rounds for bet in plan.bets)

    assert cards(wild) > cards(timid) and staked(wild) > staked(timid)
    shares = [
        (move, move.amount / stake_of(plan.stakes[Place(move.spot)]))
        for plan, _round in wild
        for move in plan.decisions
        if move.amount
    ]
    assert any(isinstance(move, Answer) and share < 0.4 for move, share in shares)
    assert any(isinstance(m, Act) and m.action is Action.DOUBLE and s < 1 for m, s in shares)


@pytest.mark.parametrize("theme", unusual_rules.THEMES)
def test_each_unusual_rule_has_its_round(theme, monkeypatch):
    is_sure = theme is unusual_rules.SURE_BLACKJACK
    house = house_with(blackjack_always_wins=True) if is_sure else UNUSUAL
    assert theme.is_possible(house) and not theme.is_possible(house_with())
    monkeypatch.setattr(planning, "choose_theme", lambda *_: theme)
    assert all(theme.is_in(round) for _plan, round in dealt(house, rounds=3))


def test_backers_give_every_answer_and_take_the_offers():
    rounds = dealt(UNUSUAL, players=1, rounds=30, emphases=(Emphasis.BACKERS,))
    made = [move for plan, _round in rounds for move in plan.decisions if move.bettor]
    assert {move.answer for move in made if isinstance(move, Follow)} == set(Following)
    taken = {move.offer for move in made if isinstance(move, Answer) and move.accept}
    assert taken == {"insurance", "even_money"}


def test_a_shoe_weighted_toward_side_bets_brings_up_even_the_rarest_line():
    rounds = dealt(UNUSUAL, players=1, rounds=40, emphases=(Emphasis.SIDE_BETS,))
    paid = {s.line for _plan, round in rounds for s in round.settlements if isinstance(s, Pay)}
    assert paid - {None} == set(UNUSUAL.rules.side_bets["dealer_bust"].pay_table)


def test_only_a_shifts_first_round_has_a_new_dealers_burn():
    house = house_with(shuffler="continuous", procedure={"burn_at_relief": True})
    rounds = dealt(house, rounds=5)
    assert [plan.burn for plan, _round in rounds] == [1, 0, 0, 0, 0]
    assert {round.log[-1] for _plan, round in rounds} == {FeedShuffler()}


@pytest.mark.sample(3)
@pytest.mark.parametrize("seed", range(24))
def test_any_house_can_be_planned_for(seed):
    house = random_house(Random(seed))
    emphases = tuple(set(weighting.emphases_of(house)) - {Emphasis.WEAK_SPOTS})
    options = {"players": 1 + seed % 7, "rounds": 4, "incident_percent": 50 * (seed % 2)}
    for plan, round in dealt(house, seed, emphases=tuple(sorted(emphases)), **options):
        assert round.is_over and not round.staked and not round.shoe.is_empty
        assert (FeedShuffler() in round.log) is (house.shuffler == "continuous")
        for bet in plan.bets:
            house.check_bet(bet)
