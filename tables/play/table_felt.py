"""The felt of a live table: its round, who sits where, and the bets on the next."""

from collections.abc import Mapping

from tables.blackjack.rules import SPOTS
from tables.blackjack.steps import Phrase
from tables.felt.felt import Felt, ShownSpot
from tables.felt.of_round import felt_of
from tables.live.public_round import ShownRound
from tables.live.snapshot import Snapshot
from tables.wording.calls import house_call


def felt_of_round(shown: ShownRound, names: Mapping[int, str], since: int) -> Felt:
    """A round by itself, with the steps from `since` on still to be played."""
    felt = shown.once(
        ("felt", since), lambda: felt_of(shown.house, shown.view, since, is_told=True)
    )
    named = felt.with_spots(lambda spot: spot._replace(name=names[shown.owners[spot.number]]))
    return named.on_table(SPOTS)


def felt_of_table(snapshot: Snapshot, since: int) -> Felt:
    dealt, betting, house = snapshot.dealt, snapshot.betting, snapshot.house
    felt = felt_of_round(dealt, snapshot.names, since) if dealt else Felt().on_table(SPOTS)
    owners = dealt.owners if dealt else {}
    placed = {spot.number: spot for spot in felt_of(house, betting.view).spots} if betting else {}

    def seated(spot: ShownSpot) -> ShownSpot:
        holder = snapshot.seats.get(spot.number)
        if holder is not None and holder != owners.get(spot.number):
            spot = ShownSpot(spot.number, name=snapshot.names[holder])
        if spot.number in owners and not snapshot.is_betting:
            return spot
        waiting = placed.get(spot.number) or ShownSpot(spot.number)
        return spot._replace(
            bet=waiting.bet,
            next_stakes=tuple(waiting.stakes),
            is_free=holder is None and snapshot.is_open,
            is_resting=holder in snapshot.resting,
        )

    is_calling = snapshot.are_bets_open and not snapshot.is_shut
    return felt.with_spots(seated)._replace(
        dealer_name=snapshot.dealer_name,
        next_call=house_call(Phrase.PLACE_YOUR_BETS, house.calls) if is_calling else None,
    )
