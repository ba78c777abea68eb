"""The burn, the cut card, running out, and void rounds."""

import random
from collections import Counter
from itertools import pairwise

import pytest

from tables.blackjack import dealer
from tables.blackjack.cards import DECK, parse_cards
from tables.blackjack.errors import Problem
from tables.blackjack.moves import Act, Action, Bet
from tables.blackjack.round import Stage
from tables.blackjack.rules import Rules
from tables.blackjack.shoe import Shoe
from tables.blackjack.steps import (
    CLOSE_BETS,
    Burn,
    Call,
    Deal,
    FeedShuffler,
    Outcome,
    Phrase,
    Return,
    Shuffle,
    ShuffleDiscards,
    Void,
    VoidReason,
)
from tables.blackjack.view import public_view
from tests.fixtures import house_with

from .random_play import chips_held, net_of, random_bets, random_round, random_rules, states_of
from .written_rounds import dealt, error_of

SEED = bytes(range(32))
CALL_OFF = Void(VoidReason.CALLED_OFF)


def played(shoe, *moves):
    return dealer.play(dealer.start(Rules(), shoe), Bet(1, 1_000), CLOSE_BETS, *moves)


def cards_dealt(round):
    return [move.card for move in round.log if isinstance(move, Deal)]


@pytest.mark.parametrize(
    ("burn", "position", "first"), [(0, 0, 0), (1, 0, 1), (3, 0, 3), (3, 9, 9)]
)
def test_cards_are_burned_only_after_a_shuffle(burn, position, first):
    shoe = Shoe.from_seed(SEED, 1, burn=burn, penetration=75, position=position)
    round = played(shoe)
    assert round.log[: first - position] == (Burn(),) * (first - position)
    assert cards_dealt(round) == list(shoe.cards[first : first + 4])


@pytest.mark.parametrize(("cut", "shuffles"), [(4, False), (3, True), (0, True)])
def test_the_shuffle_follows_the_round_that_draws_a_card_from_behind_the_cut(cut, shuffles):
    round = played(Shoe(parse_cards("TS 9H TD 9C 2S"), cut=cut), Act(1, Action.STAND))
    assert round.spot(1).net == 1_000
    assert (round.log[-1] == Shuffle()) is shuffles


def test_an_empty_shoe_goes_on_with_the_earlier_discards_after_a_burn():
    cards = parse_cards("2S 3S 4S 5S TS 9H")
    round = played(Shoe(cards, SEED, position=4, discards=4, cut=5, burn=1))
    refilled = round.log.index(ShuffleDiscards())
    assert round.log[refilled + 1] == Burn()
    assert sorted(round.shoe.cards[6:]) == list(cards[:4])
    assert cards_dealt(round) == [*cards[4:], *round.shoe.cards[7:9]]


def test_a_round_that_uses_up_the_discards_too_is_void():
    shoe = Shoe(parse_cards("2S 3S TS 9H"), SEED, position=2, discards=2, cut=3, burn=1)
    round = played(shoe)
    assert Void(VoidReason.OUT_OF_CARDS) in round.log
    assert (round.is_void, chips_held(round.log), round.log[-1]) == (True, 0, Shuffle())


def test_a_void_returns_what_is_unsettled_and_lets_the_rest_stand():
    moves = Act(2, Action.HIT), Act(3, Action.DOUBLE)
    round = dealt("A T 5 9 K 6 6 9 T", *moves, spots=3)
    assert [(step.outcome, step.stake + step.net) for step in round.settlements] == [
        ("blackjack", 25_000),
        ("bust", 0),
        ("void", 20_000),
    ]


def test_a_void_cannot_blame_a_shoe_that_has_cards():
    error = error_of(dealer.apply, dealt("T 9 6 9 5"), Void(VoidReason.OUT_OF_CARDS))
    assert error.problem == Problem.STEP_NOT_DUE


def test_a_round_can_be_called_off_at_every_point_until_it_is_settled():
    rng, stages = random.Random(3), set()
    early = {"surrender": "early", "hole_card": "peek", "peek_under": "ace_or_ten"}
    even_money = {
        "even_money": True,
        "even_money_against_ten": True,
        "blackjack_always_wins": False,
    }
    for fixed in [{}, {}, early | even_money] * 12:
        for state in random_round(rng, **fixed):
            if state.stage >= Stage.CLEARING:
                assert state.staked == 0
                error_of(dealer.apply, state, CALL_OFF)
                continue
            stages.add(state.stage)
            void = states_of(rng, dealer.apply(state, CALL_OFF))[-1]
            refunds = void.settlements[len(state.settlements) :]
            assert {(type(step), step.outcome) for step in refunds} <= {(Return, Outcome.VOID)}
            assert chips_held(void.log) == net_of(state)
            assert (void.is_void, void.staked, void.shoe) == (True, 0, state.shoe)
            assert public_view(void).dealer == public_view(state).dealer
    assert stages == {stage for stage in Stage if stage < Stage.REFUNDING}


def test_a_shoe_that_ends_at_any_card_loses_no_chip():
    rng = random.Random(4)
    for _ in range(12):
        first, *_, last = random_round(rng)
        bets = [move for move in last.log if isinstance(move, Bet)]
        for length in range(last.shoe.position):
            short = first._replace(shoe=Shoe(first.shoe.cards[:length]))
            end = states_of(rng, short, bets)[-1]
            assert (end.staked, chips_held(end.log)) == (0, net_of(end))


def test_no_card_is_dealt_twice_through_whole_shoes():
    rng, refills = random.Random(5), 0
    for _ in range(30):
        rules, seed = random_rules(rng, decks=rng.choice([1, 1, 2])), rng.randbytes(32)
        house = {"burn": rng.randint(0, 3), "penetration": rng.choice([60, 95, 95])}
        in_shoe, discards, position, log = Counter(DECK * rules.decks), Counter(), 0, ()
        while Shuffle() not in log:
            shoe = Shoe.from_seed(seed, rules.decks, **house, position=position)
            bets = random_bets(rng, rules, rng.randint(3, 7))
            states = states_of(rng, dealer.start(rules, shoe), bets)
            on_table = Counter()
            for before, after in pairwise(states):
                step = after.log[-1]
                if step == ShuffleDiscards():
                    assert in_shoe.total() == 0
                    in_shoe, discards, refills = discards, Counter(), refills + 1
                elif isinstance(step, Deal | Burn):
                    card = getattr(step, "card", before.shoe.cards[before.shoe.position])
                    assert in_shoe[card] > 0
                    in_shoe[card] -= 1
                    on_table[card] += 1
            end = states[-1]
            held = [card for spot in end.spots for hand in spot.hands for card in hand.cards]
            assert Counter([*held, *end.dealer]) == Counter(cards_dealt(end))
            discards, position, log = discards + on_table, end.shoe.position, end.log
    assert refills >= 10


def test_a_continuous_shuffler_burns_nothing_and_takes_the_cards_back_after_each_round():
    house = house_with(shuffler="continuous", burn=3)
    rules = house.rules
    round = states_of(random.Random(1), dealer.start(rules, house.shoe(SEED)), [Bet(1, 500)])[-1]
    assert cards_dealt(round) == list(round.shoe.cards[: round.shoe.position])
    assert (round.log[-1], Shuffle() in round.log) == (FeedShuffler(), False)


@pytest.mark.parametrize(("burn", "position", "burned"), [(0, 0, 1), (3, 0, 3), (3, 40, 1)])
def test_a_new_dealer_burns_one_card_unless_the_shuffle_calls_for_more(burn, position, burned):
    round = played(house_with(burn=burn).shoe(SEED, position).for_a_new_dealer())
    assert round.log[: burned + 1] == (*[Burn()] * burned, Call(Phrase.PLACE_YOUR_BETS))
    assert cards_dealt(round)[0] == round.shoe.cards[position + burned]
