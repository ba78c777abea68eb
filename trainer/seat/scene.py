"""What the dealer sees. It holds no hole card, and outside Guided no total, value or result."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tables.blackjack.cards import Card, Total, total_of
from tables.blackjack.house.working import stake_of
from tables.blackjack.moves import Act, Action, Follow, Following, Offer
from tables.blackjack.round import Spot, Stage
from tables.blackjack.steps import DEALER, Announce, Settlement, Take, Wager
from tables.felt.felt import Felt, ShownHand, ShownSpot, Stake
from tables.felt.of_round import dealers_felt
from tables.felt.timeline import Timed
from tables.wording.calls import Spoken
from tables.wording.names import ACTIONS, FOLLOWINGS, OFFERS
from trainer.dealing.cash import Cash, notes_of
from trainer.dealing.currency import money
from trainer.dealing.notation import Stack
from trainer.dealing.signals import SAYINGS, Gesture, Signal, signal_for

from .incidents import INCIDENTS
from .method import as_placed
from .move_words import spoken, total_words
from .moves import FLOOR, Move, Verb, call
from .options import Automatic
from .places import EXCHANGE, Place, place_of
from .position import Position
from .routine_sheet import Sheet, sheet_of


class Exchange(NamedTuple):
    """Money or chips that a player wants changed."""

    place: Place
    stake: Stake
    cash: Cash | None


class Scene(NamedTuple):
    """The felt, and what goes on around it. Every spot has a first hand, if only an empty place.

    A spot's note is an offer that it has taken, and a hand's the total just called on it.
    In Guided a stake's note is its value. `answers` are what a backed spot's bettors have said.
    `in_play` are the spots that have had a bet this round.
    """

    felt: Felt
    signals: Mapping[Place, Signal]
    answers: Mapping[Place, str]
    exchange: Exchange | None
    call: Spoken | None
    floor_says: str
    face_up_card: Card | None
    is_cut_card_out: bool
    is_shoe_new: bool
    is_dealer_new: bool
    is_clearing: bool
    in_play: frozenset[int]
    sheet: Sheet | None = None


def place_at(shown: ShownHand | Stake) -> Place:
    if isinstance(shown, Stake):
        return place_of(shown.spot, shown.wager, shown.hand, shown.bettor)
    return place_of(shown.spot, Wager.HAND, shown.number)


def scene_of(position: Position, names: Mapping[int, str], *, is_guided: bool = False) -> Scene:
    round, planted, last = position.round, position.planted, _last_move(position)
    felt = dealers_felt(position.house, round).on_table(round.rules.spot_numbers)
    has_totals = is_guided or Automatic.TOTALS in position.automatic
    seen = _Seen(position, last, is_guided, _finished(position) if has_totals else None)
    spots = tuple(seen.spot(spot, names.get(spot.number, "")) for spot in felt.spots)
    felt = felt._replace(dealer=seen.hand(felt.dealer), spots=spots)
    if (exchange := _exchange(position)) and is_guided:
        note = _value_of(position, exchange.stake.stacks)
        exchange = exchange._replace(stake=exchange.stake._replace(note=note))
    shoe = round.shoe
    is_shoe_new = shoe.position == 0 and shoe.burn > 0
    is_to_burn = round.stage is Stage.OPENING and shoe.to_burn > 0
    return Scene(
        felt,
        _signals(position),
        _answers(position),
        exchange,
        call=spoken(position.house, last.words) if last and last.verb is Verb.CALL else None,
        floor_says=_floor_says(position),
        face_up_card=planted.card if planted else None,
        is_cut_card_out=shoe.cut_card_is_out and not shoe.is_continuous,
        is_shoe_new=is_shoe_new,
        is_dealer_new=is_to_burn and shoe.position >= shoe.burn,
        is_clearing=round.stage is Stage.CLEARING,
        in_play=frozenset(spot.number for spot in round.spots),
        sheet=sheet_of(position),
    )


def _last_move(position: Position) -> Move | None:
    return position.remark or (position.made[-1].move if position.made else None)


class _Seen(NamedTuple):
    """`finished` are the hands whose last total has fallen due, if totals are shown."""

    position: Position
    last: Move | None
    has_values: bool
    finished: set[tuple[int, int]] | None

    def spot(self, spot: ShownSpot, name: str) -> ShownSpot:
        position, number = self.position, spot.number
        note = _offer_taken(position.round.spot(number)) if spot.hands else ""
        hands = spot.hands or (ShownHand(spot=number, stakes=(Stake(spot=number),)),)
        # A stake that was just taken keeps its place, so the next does not move under a finger.
        beside = [self.stake(stake) for stake in spot.beside if not _is_picked_up(position, stake)]
        beside.sort(key=lambda each: (each.wager is not Wager.INSURANCE, each.bettor, each.place))
        return spot._replace(
            hands=tuple(map(self.hand, hands)), beside=tuple(beside), name=name, note=note
        )

    def hand(self, hand: ShownHand) -> ShownHand:
        place, last = place_at(hand), self.last
        cards = () if hand.spot != DEALER and place in self.position.cleared else hand.cards
        # The total that was called on a pair is not that of the card which a split leaves.
        is_parted = hand.spot != DEALER and len(cards) == 1
        is_said = last and last.verb is Verb.ANNOUNCE and last.place == place and not is_parted
        return hand._replace(
            cards=cards,
            stakes=tuple(map(self.stake, hand.stakes)),
            totals=self._totals(hand) if cards else (),
            note=total_words(last.words) if last and is_said else "",
        )

    def _totals(self, hand: ShownHand) -> tuple[Timed[Total], ...]:
        """As the dealer is to call it."""
        if self.finished is None or not (face_up := [card for card in hand.lying if card]):
            return ()
        is_late = self.position.round.stage > Stage.DEALER
        is_last = is_late or (hand.spot, hand.number) in self.finished
        return (Timed(total_of(face_up).as_called(is_last=is_last)),)

    def stake(self, stake: Stake) -> Stake:
        """In the very chips that the player put down and the dealer paid or left."""
        position, place, step = self.position, place_at(stake), stake.settlement
        house, planted = position.house, position.planted
        if planted and planted.place == place and not planted.request:
            stacks = [planted.chips or ()]
        elif isinstance(step, Take):
            stacks = [house.chips.stack(step.stake - step.amount)]
        else:
            placed = position.plan.stakes if position.plan else {}
            stacks = [as_placed(house, placed, place, stake_of(each)) for each in stake.stacks]
        return stake._replace(
            stacks=tuple(filter(None, stacks)),
            payout=stake.payout and (_paid_at(position, place) or stake.payout),
            note=_value_of(position, stacks) if self.has_values else "",
        )


def _paid_at(position: Position, place: Place) -> Stack:
    paying = (made.move for made in position.made if made.move.verb is Verb.PAY)
    return next((move.chips for move in paying if move.place == place), ())


def _is_picked_up(position: Position, stake: Stake) -> bool:
    """A player picks up a side bet's winnings once the dealer has turned to something else."""
    log = position.round.log
    later = log[log.index(stake.settlement) :] if stake.settlement else ()
    return not all(isinstance(move, Settlement) for move in later)


def _offer_taken(spot: Spot) -> str:
    """It is marked until it is settled. With no hole card, that can be a late surrender too."""
    hand = spot.hands[0]
    if hand.is_open and hand.surrendered:
        return str(ACTIONS[Action.SURRENDER])
    took_even_money = any(stake.took_even_money for stake in hand.open_stakes)
    return str(OFFERS[Offer.EVEN_MONEY]) if took_even_money and not spot.backers else ""


def _hand_in_play(position: Position, spot: int) -> int:
    """A player signals only for the hand whose total was called last."""
    called = (move for move in reversed(position.round.log) if isinstance(move, Announce))
    return next((move.hand for move in called if move.spot == spot), 0)


def _answers(position: Position) -> dict[Place, str]:
    """Even money until it is paid, and an answer to a split or a double until the next card."""
    round = position.round
    answers = {
        Place(spot.number, bettor=stake.bettor): str(OFFERS[Offer.EVEN_MONEY])
        for spot in round.spots
        for stake in spot.hands[0].open_stakes
        if spot.backers and stake.took_even_money
    }
    for move in reversed(round.log):
        if not isinstance(move, Follow):
            break
        hand = _hand_in_play(position, move.spot) + (move.answer is Following.SECOND)
        answers[Place(move.spot, str(hand), move.bettor)] = str(FOLLOWINGS[move.answer])
    return answers


def _signals(position: Position) -> dict[Place, Signal]:
    """A signal lasts until the dealer's next duty."""
    house, log, planted = position.house, position.round.log, position.planted
    # A total that the automatic dealer calls must not wipe out a stand before it is seen.
    made = [m for m in position.made if not (m.is_automatic and isinstance(m.duty.step, Announce))]
    since = made[-1].at if made else max(0, len(log) - 1)
    signals = {m.spot: signal_for(house, m.action) for m in log[since:] if isinstance(m, Act)}
    # A player keeps on signalling for a card while the dealer sees to something else.
    last = position.last_action
    if (
        last
        and last.action not in (Action.STAND, Action.SURRENDER)
        and position.round.spot(last.spot).hands[0].is_open
    ):
        signals[last.spot] = signal_for(house, last.action)
    if eager := position.signal_out_of_turn:
        signals[eager.spot] = signal_for(house, eager.action)
    if planted and planted.place and planted.request:
        words = Signal(Gesture.STILL, str(SAYINGS[planted.request]))
        is_spoken = planted.name == "spoken_hit"
        signals[planted.place.spot] = words if is_spoken else signal_for(house, planted.request)
    return {Place(spot, str(_hand_in_play(position, spot))): each for spot, each in signals.items()}


def _exchange(position: Position) -> Exchange | None:
    planted = position.planted
    if planted is None or planted.place is None or planted.place.part != EXCHANGE:
        return None
    stacks = (planted.chips,) if planted.chips else ()
    cash = Cash(tuple(planted.cash), tuple(notes_of(position.house))) if planted.cash else None
    return Exchange(planted.place, Stake(stacks, payout=_paid_at(position, planted.place)), cash)


def _floor_says(position: Position) -> str:
    was_called = any(made.move == call(FLOOR) for made in position.made)
    is_recent = position.planted or (position.made and position.made[-1].move == call(FLOOR))
    if not (was_called and is_recent and position.plan and position.plan.planted):
        return ""
    return str(INCIDENTS[position.plan.planted.name].ruling(position.house))


def _finished(position: Position) -> set[tuple[int, int]]:
    """A last call counts from when it falls due."""
    steps = (*position.round.log, *position.round.due)
    return {(step.spot, step.hand) for step in steps if isinstance(step, Announce) and step.is_last}


def _value_of(position: Position, stacks: Iterable[Stack]) -> str:
    value = sum(map(stake_of, stacks))
    return money(position.house, value) if value else ""
