"""The felt of a live table: its round, who sits where, and the bets on the next."""

from collections.abc import Mapping

from tables.blackjack.moves import OWNER
from tables.blackjack.steps import Phrase
from tables.felt.felt import Felt, ShownBacker, ShownSpot, places_for
from tables.felt.of_round import felt_of
from tables.live.public_round import ShownRound
from tables.live.snapshot import Snapshot
from tables.wording.calls import house_call


def felt_of_round(shown: ShownRound, names: Mapping[int, str], since: int) -> Felt:
    """A round by itself, with the steps from `since` on still to be played."""
    return _laid_out(_named(shown, names, since), shown.house.rules.spots)


def _named(shown: ShownRound, names: Mapping[int, str], since: int) -> Felt:
    def named(spot: ShownSpot) -> ShownSpot:
        def name_of(bettor: int) -> str:
            return names[shown.bettors[spot.number, bettor]]

        backers = tuple(each._replace(name=name_of(each.number)) for each in spot.backers)
        return spot._replace(name=name_of(OWNER), backers=backers)

    felt = shown.once(
        ("felt", since), lambda: felt_of(shown.house, shown.view, since, is_told=True)
    )
    return felt.with_spots(named)


def _laid_out(felt: Felt, spots: int) -> Felt:
    """A spot that new rules have done away with stays until its last hand has been shown."""
    places = places_for(spots)
    felt = felt.on_table(sorted({*range(1, spots + 1), *(spot.number for spot in felt.spots)}))
    if spots == len(places):
        return felt
    return felt.with_spots(lambda s: s._replace(place=places[s.number], is_gone=s.number > spots))


def felt_of_table(snapshot: Snapshot, since: int) -> Felt:
    dealt, betting, house = snapshot.dealt, snapshot.betting, snapshot.house
    felt = _laid_out(_named(dealt, snapshot.names, since) if dealt else Felt(), house.rules.spots)
    owners = dealt.owners if dealt else {}
    placed = {spot.number: spot for spot in felt_of(house, betting.view).spots} if betting else {}

    def seated(spot: ShownSpot) -> ShownSpot:
        holder = snapshot.seats.get(spot.number)
        if holder is not None and holder != owners.get(spot.number):
            spot = ShownSpot(spot.number, name=snapshot.names[holder], place=spot.place)
        coming = placed.get(spot.number) or ShownSpot(spot.number)
        if holder is not None and (spot.backers or house.rules.bettors_per_spot > 1):
            spot = _with_backers(snapshot, spot, coming)
        if spot.number in owners and not snapshot.is_betting:
            return spot
        return spot._replace(
            bet=coming.bet,
            next_stakes=tuple(coming.stakes_of(OWNER)),
            is_free=holder is None and snapshot.is_open and not spot.is_gone,
            is_resting=holder in snapshot.resting,
        )

    is_calling = snapshot.are_bets_open and not snapshot.is_shut
    return felt.with_spots(seated)._replace(
        dealer_name=snapshot.dealer_name,
        next_call=house_call(Phrase.PLACE_YOUR_BETS, house.calls) if is_calling else None,
    )


def _with_backers(snapshot: Snapshot, spot: ShownSpot, coming: ShownSpot) -> ShownSpot:
    """Those of the round on the felt, until it is over and somebody else or nobody stands there."""
    dealt_in = snapshot.dealt.bettors if snapshot.dealt else {}
    backers = {
        each.number: each
        for each in spot.backers
        if not snapshot.is_betting
        or snapshot.backers.get((spot.number, each.number)) == dealt_in[spot.number, each.number]
    }
    placed = {each.number: each.bet for each in coming.backers}
    for (behind, number), user_id in snapshot.backers.items():
        if behind != spot.number:
            continue
        backer = backers.get(number) or ShownBacker(number, name=snapshot.names[user_id])
        if bet := snapshot.waiting.get((behind, number)):
            beside = sum(bet.side_bets.values())
            backer = backer._replace(next_bet=bet.amount, next_beside=beside, is_waiting=True)
        elif number in placed:
            backer = backer._replace(next_bet=placed[number], next_beside=coming.beside_of(number))
        backers[number] = backer
    is_line_free = len(backers) < snapshot.house.rules.bettors_per_spot - 1
    return spot._replace(
        backers=tuple(sorted(backers.values())),
        has_room_behind=is_line_free and snapshot.has_room_behind(spot.number),
    )
