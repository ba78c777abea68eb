"""What holds for any rules and any legal play."""

import copy
import random
from dataclasses import replace
from itertools import product

import pytest

from tables.blackjack import dealer
from tables.blackjack.errors import IllegalError
from tables.blackjack.moves import (
    OWNER,
    Act,
    Action,
    ActionChoice,
    Answer,
    Bet,
    Follow,
    FollowChoice,
    Following,
    Offer,
)
from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.rules import SPOTS
from tables.blackjack.steps import (
    Burn,
    Outcome,
    Pay,
    Shuffle,
    ShuffleDiscards,
    Step,
    Take,
    Void,
    VoidReason,
)

from .random_play import chips_held, net_of, random_round, states_of


@pytest.fixture(scope="module")
def rounds():
    rng = random.Random(6)
    return [random_round(rng) for _ in range(400)]


def accepts(round, move):
    try:
        dealer.apply(round, move)
    except IllegalError:
        return False
    return True


def test_any_legal_play_ends_with_every_stake_settled(rounds):
    ends = [states[-1] for states in rounds]
    assert all((end.staked, end.due, end.hole_card_down) == (0, (), False) for end in ends)
    outcomes = {hand.outcome for end in ends for spot in end.spots for hand in spot.hands}
    assert outcomes == {*Outcome, *PREMIUMS} - {Outcome.VOID}


def test_chips_are_conserved_after_every_move(rounds):
    for states in rounds:
        held = 0
        for state in states:
            held += chips_held(state.log[-1:])
            assert held + state.staked == net_of(state)


def test_a_settlement_is_in_whole_chips_and_takes_no_more_than_the_stake(rounds):
    for *_, end in rounds:
        for step in end.settlements:
            assert step.net % end.rules.smallest_chip == 0
            assert step.net >= -step.stake


def test_the_log_repeats_a_round(rounds):
    for first, *_, end in rounds[:100]:
        again = first
        for move in end.log:
            again = dealer.apply(again, move)
        assert again == end


def offered_moves(round):
    """Each legal answer, with the stakes that it allows."""
    offered = {}
    for choice in round.choices:
        if isinstance(choice, ActionChoice):
            offered |= {Act(choice.spot, act): stakes for act, stakes in choice.options.items()}
        elif isinstance(choice, FollowChoice):
            for answer, stakes in choice.options.items():
                offered[Follow(choice.spot, choice.bettor, answer)] = stakes
        else:
            offered[replace(choice.default, accept=True)] = choice.stake
            offered[choice.default] = None
    return offered


def test_every_offered_move_is_accepted_and_every_other_refused(rounds):
    moves = [Act(spot, action) for spot in SPOTS for action in Action]
    for spot, bettor in product(SPOTS, range(3)):
        moves += [
            Answer(spot, offer, yes, None, bettor) for offer in Offer for yes in (True, False)
        ]
        moves += [Follow(spot, bettor, answer) for answer in Following]
    for states in rounds[:40]:
        for state in [state for state in states if state.choices] + states[::15]:
            before, offered = copy.deepcopy(state.spots), offered_moves(state)
            assert {move for move in moves if accepts(state, move)} == set(offered)
            assert all(choice.default in offered for choice in state.choices)
            chip = state.rules.smallest_chip
            for move, stakes in offered.items():
                least, most = (stakes.least, stakes.most) if stakes else (chip, 0)
                for amount in 0, least - chip, least, least + 1, most, most + chip:
                    allowed = least <= amount <= most and amount % chip == 0
                    assert accepts(state, replace(move, amount=amount)) == allowed
            assert state.spots == before


def test_every_step_that_is_not_due_is_refused(rounds):
    for states in rounds[:40]:
        steps = {move for move in states[-1].log if isinstance(move, Step)}
        payments = [step for step in steps if isinstance(step, Pay | Take)]
        steps |= {replace(step, amount=step.amount + 1) for step in payments}
        steps |= {Burn(), Shuffle(), ShuffleDiscards(), Void(VoidReason.OUT_OF_CARDS)}
        for state in states:
            due = {step for step in state.due if isinstance(step, Step)}
            assert {step for step in steps if accepts(state, step)} == due


def answering_as_in(log):
    left = [move for move in log if isinstance(move, Act | Answer | Follow)]

    def answer(rng, rules, choice):
        asked = choice.spot, choice.bettor, getattr(choice, "offer", None)
        move = next(m for m in left if (m.spot, m.bettor, getattr(m, "offer", None)) == asked)
        left.remove(move)
        return move

    return answer


def test_any_order_of_what_is_due_settles_alike(rounds):
    rng, reordered = random.Random(7), 0
    for first, *states, end in rounds:
        if not any(len(state.due) > 1 and state.dealer for state in states):
            continue
        bets = [move for move in end.log if isinstance(move, Bet)]
        again = states_of(rng, first, bets, answering_as_in(end.log))[-1]
        assert (again.spots, again.dealer, again.shoe) == (end.spots, end.dealer, end.shoe)
        assert set(again.log) == set(end.log)
        reordered += again.log[len(bets) + 1 :] != end.log[len(bets) + 1 :]
    assert reordered > 30


def test_a_backer_who_copies_the_owner_fares_as_the_owner_does(rounds):
    rng, copied = random.Random(9), 0
    for first, *_, end in rounds[:200]:
        bets = [move for move in end.log if isinstance(move, Bet) and move.bettor == OWNER]
        backed = first._replace(rules=replace(first.rules, bettors_per_spot=2))
        made = [move for move in end.log if isinstance(move, Act | Answer) and move.bettor == OWNER]
        owners = answering_as_in(made)
        last = []

        def answer(rng, rules, choice, made=made, owners=owners, last=last):
            if isinstance(choice, FollowChoice):
                return Follow(choice.spot, 1, Following.MATCH, last[-1].amount)
            if choice.bettor == OWNER:
                last.append(owners(rng, rules, choice))
                return last[-1]
            key = choice.spot, choice.offer
            own = next(m for m in made if isinstance(m, Answer) and (m.spot, m.offer) == key)
            return replace(own, bettor=1)

        twins = [replace(bet, bettor=1) for bet in bets]
        for spot in states_of(rng, backed, [*bets, *twins], answer)[-1].spots:
            assert spot.bettor(1).net == spot.net
            copied += len(spot.hands) > 1
    assert copied > 30
