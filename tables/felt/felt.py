"""The part of the table that everyone sees alike."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from tables.blackjack.money import Amount
from tables.blackjack.rules import SPOTS
from tables.blackjack.steps import Collect, Phrase, Reveal, Settlement, Wager
from tables.blackjack.view import RoundView
from tables.live.snapshot import ShownRound, Snapshot
from tables.wording.calls import Spoken, call_for, house_call

from .hands import Result, ShownHand, dealer_hand, player_hands
from .stakes import Stack, stacks_by_spot
from .timeline import Timed, from_step, in_succession


@dataclass
class ShownSpot:
    """`next_stacks` is a bet that waits for the deal while the last round is still on show."""

    number: int
    name: str = ""
    is_free: bool = False
    is_asked: bool = False
    is_resting: bool = False
    bet: Amount = 0
    hands: list[ShownHand] = field(default_factory=list)
    stacks: list[Timed[Stack]] = field(default_factory=list)
    side_results: list[Timed[Result]] = field(default_factory=list)
    next_stacks: list[Timed[Stack]] = field(default_factory=list)


@dataclass(slots=True)
class Felt:
    spots: dict[int, ShownSpot] = field(default_factory=lambda: {n: ShownSpot(n) for n in SPOTS})
    dealer: ShownHand | None = None
    dealer_name: str = ""
    calls: list[Timed[Spoken]] = field(default_factory=list)
    next_call: Spoken | None = None


def felt_of_round(shown: ShownRound, names: Mapping[int, str], since: int) -> Felt:
    """A round by itself, with the steps from `since` on still to be played."""
    drawn = shown.once(("felt", since), lambda: _nameless_felt(shown, since))
    spots = {number: replace(spot) for number, spot in drawn.spots.items()}
    for spot in shown.view.spots:
        spots[spot.number].name = names[shown.owners[spot.number]]
    return Felt(spots, drawn.dealer, calls=drawn.calls)


def _nameless_felt(shown: ShownRound, since: int) -> Felt:
    """It serves every language, so its words must be lazy."""
    view = shown.view
    felt = Felt(dealer=dealer_hand(view, since), calls=from_step(since, _calls(shown)))
    hands, stacks = player_hands(view, since), stacks_by_spot(view, shown.house.chips, since)
    asked, side_results = {choice.spot for choice in view.choices}, _side_results(view)
    for spot in view.spots:
        felt.spots[spot.number] = ShownSpot(
            spot.number,
            is_asked=spot.number in asked,
            bet=sum(hand.stake for hand in spot.hands),
            hands=hands[spot.number],
            stacks=stacks[spot.number],
            side_results=from_step(since, side_results[spot.number]),
        )
    return felt


def felt_of_table(snapshot: Snapshot, since: int) -> Felt:
    dealt, betting = snapshot.dealt, snapshot.betting
    felt = felt_of_round(dealt, snapshot.names, since) if dealt else Felt()
    owners = dealt.owners if dealt else {}
    for number in SPOTS:
        holder = snapshot.seats.get(number)
        if holder is not None and holder != owners.get(number):
            felt.spots[number] = ShownSpot(number, snapshot.names[holder])
        spot = felt.spots[number]
        is_in_play = number in owners and not snapshot.is_betting
        spot.is_free = holder is None and snapshot.is_open and not is_in_play
        spot.is_resting = holder in snapshot.resting and not is_in_play
        if snapshot.is_betting:
            spot.bet = 0
    felt.dealer_name = snapshot.dealer_name
    if snapshot.are_bets_open and not snapshot.is_shut:
        felt.next_call = house_call(Phrase.PLACE_YOUR_BETS, snapshot.house.calls)
    if betting:
        stacks = stacks_by_spot(betting.view, snapshot.house.chips, 0)
        for placed in betting.view.spots:
            felt.spots[placed.number].bet = placed.bet
            felt.spots[placed.number].next_stacks = stacks[placed.number]
    return felt


def _calls(shown: ShownRound) -> list[Timed[Spoken]]:
    """Each stands until the next, or until the dealer turns to their own hand."""
    log = shown.view.log
    calls = in_succession(
        (call, index)
        for index, move in enumerate(log)
        if (call := call_for(move, shown.house.calls))
    )
    turn = next((i for i, move in enumerate(log) if isinstance(move, Reveal | Collect)), None)
    if turn is None:
        return calls
    return [
        Timed(call.item, call.at, min(turn, call.until or turn)) if (call.at or 0) < turn else call
        for call in calls
    ]


def _side_results(view: RoundView) -> dict[int, list[Timed[Result]]]:
    """Only wins: a lost side stake is seen to go, and the felt has little room."""
    won = defaultdict(list)
    for index, move in enumerate(view.log):
        if isinstance(move, Settlement) and move.wager is not Wager.HAND and move.net > 0:
            won[move.spot].append(Timed(Result.of(move), index))
    return won
