"""What the dealer sees. It holds no hole card, and outside Guided no total, value or result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto

from tables.blackjack.cards import Card, total_of
from tables.blackjack.house.working import stake_of
from tables.blackjack.money import Amount
from tables.blackjack.moves import Act, Action, Answer, Offer
from tables.blackjack.round import Spot, Stage
from tables.blackjack.rules import SPOTS
from tables.blackjack.steps import (
    DEALER,
    Announce,
    Collect,
    Outcome,
    Pay,
    Peek,
    Return,
    Settlement,
    Take,
    Wager,
)
from tables.wording.calls import Spoken
from tables.wording.names import total_text
from trainer.dealing.cash import Cash, spread_cash
from trainer.dealing.currency import money
from trainer.dealing.notation import Stack
from trainer.drills.exhibits.signals import SAYINGS, Gesture, Signal, signal_for

from .incidents import INCIDENTS
from .move_words import spoken, total_words
from .moves import EXCHANGE, FLOOR, Place, Verb, call, place_of
from .position import Position


class Settled(StrEnum):
    """Why chips that still lie on the felt need nothing more from the dealer."""

    PAID = auto()
    PUSHED = auto()
    RETURNED = auto()


@dataclass(slots=True)
class Stake:
    """A place that chips lie on. A double stands beside its bet, so it has two `stacks`."""

    place: Place
    stacks: list[Stack] = field(default_factory=list)
    payout: Stack = ()
    settled: Settled | None = None
    cash: Cash | None = None
    value: str = ""


@dataclass(slots=True)
class HandScene:
    """A card of None lies face down. `said` is the total that the dealer has just called on it."""

    stake: Stake
    cards: Sequence[Card | None] = ()
    is_doubled: bool = False
    total: str = ""
    said: str = ""

    @property
    def place(self) -> Place:
        return self.stake.place


@dataclass(slots=True)
class SpotScene:
    """Every spot has a first hand, if only as an empty place.

    `signal` is for the hand that is `in_play`. `accepts` is an offer just taken.
    """

    number: int
    hands: list[HandScene]
    name: str = ""
    beside: list[Stake] = field(default_factory=list)
    signal: Signal | None = None
    in_play: int = 0
    accepts: Offer | None = None


@dataclass(slots=True)
class Scene:
    """`peeked` is whether there is a blackjack, from the peek until the hole card is turned."""

    dealer: HandScene
    spots: list[SpotScene]
    call: Spoken | None
    floor_says: str
    peeked: bool | None
    face_up_card: Card | None
    is_cut_card_out: bool
    is_shoe_new: bool
    is_clearing: bool


def scene_of(position: Position, names: Mapping[int, str], *, is_guided: bool = False) -> Scene:
    round, planted = position.round, position.planted
    spots = {n: SpotScene(n, [HandScene(Stake(Place(n)))], names.get(n, "")) for n in SPOTS}
    for spot in round.spots:
        _lay_out(position, spot, spots[spot.number])
    _show_decisions(position, spots)
    _show_incident(position, spots)
    shown = [*round.dealer[:1], None] if round.hole_card_down else round.dealer
    dealer = HandScene(Stake(Place(DEALER)), () if Collect(DEALER) in round.log else shown)
    hands = [dealer, *(hand for spot in spots.values() for hand in spot.hands)]
    last = position.remark or (position.made[-1].move if position.made else None)
    for hand in hands:
        # The total that was called on a pair is not that of the card which a split leaves.
        is_parted = hand is not dealer and len(hand.cards) == 1
        if last and last.verb is Verb.ANNOUNCE and last.place == hand.place and not is_parted:
            hand.said = total_words(last.words)
    if is_guided:
        _spell_out(position, hands, [stake for spot in spots.values() for stake in spot.beside])
    has_peeked = Peek() in round.log and round.hole_card_down
    return Scene(
        dealer,
        list(spots.values()),
        call=spoken(position.house, last.words) if last and last.verb is Verb.CALL else None,
        floor_says=_floor_says(position),
        peeked=round.dealer_has_blackjack if has_peeked else None,
        face_up_card=planted.card if planted else None,
        is_cut_card_out=round.shoe.cut_card_is_out,
        is_shoe_new=round.shoe.position == 0 and round.shoe.to_burn > 0,
        is_clearing=round.stage is Stage.CLEARING,
    )


def _lay_out(position: Position, spot: Spot, scene: SpotScene) -> None:
    if Collect(spot.number) in position.round.log:
        return
    scene.hands = []
    for index, hand in enumerate(spot.hands):
        added = [hand.stake - spot.bet] if hand.doubled else []
        stake = _stake(position, place_of(spot.number, Wager.HAND, index), [spot.bet, *added])
        cards = () if stake.place in position.cleared else hand.cards
        scene.hands.append(HandScene(stake, cards, hand.doubled))
    staked = {Wager(bet): amount for bet, amount in spot.side_bets.items()}
    staked |= {Wager.INSURANCE: spot.insurance} if spot.insurance else {}
    for step in position.round.settlements:
        if step.spot == spot.number and step.wager is not Wager.HAND and _is_fresh(position, step):
            staked[step.wager] = step.stake
    stakes = (
        _stake(position, place_of(spot.number, w, 0), [staked[w]]) for w in Wager if w in staked
    )
    scene.beside = [stake for stake in stakes if stake.stacks]


def _is_fresh(position: Position, step: Settlement) -> bool:
    """A player picks up a side bet's winnings once the dealer has turned to something else."""
    later = position.round.log[position.round.log.index(step) :]
    return all(isinstance(move, Settlement) for move in later)


def _stake(position: Position, place: Place, amounts: Sequence[Amount]) -> Stake:
    stake = Stake(place, [_chips(position, place, amount) for amount in amounts])
    for step in position.round.settlements:
        if place_of(step.spot, step.wager, step.hand) != place:
            continue
        if isinstance(step, Pay):
            stake.payout = _paid_at(position, place) or position.house.chips.stack(step.amount)
            stake.settled = Settled.PAID
        elif isinstance(step, Take):
            left = position.house.chips.stack(step.stake - step.amount)
            stake.stacks = [left] if left else []
            stake.settled = Settled.RETURNED if left else None
        elif isinstance(step, Return):
            stake.settled = Settled.RETURNED if step.outcome is Outcome.VOID else Settled.PUSHED
    return stake


def _chips(position: Position, place: Place, amount: Amount) -> Stack:
    """As the player put them down. A split or a double matches the bet chip for chip."""
    placed = position.plan.stakes if position.plan else {}
    alike = (placed.get(place, ()), placed.get(Place(place.spot), ()))
    same = (chips for chips in alike if stake_of(chips) == amount)
    return next(same, None) or position.house.chips.stack(amount)


def _paid_at(position: Position, place: Place) -> Stack:
    paying = (made.move for made in position.made if made.move.verb is Verb.PAY)
    return next((move.chips for move in paying if move.place == place), ())


def _show_decisions(position: Position, spots: Mapping[int, SpotScene]) -> None:
    """A signal lasts until the dealer's next duty, and an accepted offer until it is settled."""
    log = position.round.log
    since = position.made[-1].at if position.made else max(0, len(log) - 1)
    for index, move in enumerate(log):
        # A player signals only for the hand whose total was called last.
        if isinstance(move, Announce) and move.spot != DEALER:
            spots[move.spot].in_play = move.hand
        elif isinstance(move, Act) and index >= since:
            spots[move.spot].signal = signal_for(position.house, move.action)
        elif isinstance(move, Answer) and move.accept and move.offer is not Offer.INSURANCE:
            is_open = position.round.spot(move.spot).hands[0].is_open
            spots[move.spot].accepts = move.offer if is_open else None
    for spot in position.round.spots:
        # With no hole card a surrender can wait for the dealer's hand, and needs its marker.
        if spot.hands[0].surrendered and spot.hands[0].is_open:
            spots[spot.number].accepts = Offer.EARLY_SURRENDER
        elif spot.hands[0].outcome is None and spots[spot.number].signal is None:
            spots[spot.number].signal = _unanswered(position, spot)
    if eager := position.signal_out_of_turn:
        spots[eager.spot].signal = signal_for(position.house, eager.action)


def _unanswered(position: Position, spot: Spot) -> Signal | None:
    """A player keeps on signalling for a card while the dealer sees to something else."""
    last = position.round.log[-1]
    if isinstance(last, Act) and last.spot == spot.number and last.action is not Action.STAND:
        return signal_for(position.house, last.action)
    return None


def _show_incident(position: Position, spots: Mapping[int, SpotScene]) -> None:
    planted = position.planted
    if planted is None or planted.place is None:
        return
    place, spot = planted.place, spots[planted.place.spot]
    stacks = [planted.chips] if planted.chips else []
    if planted.request:
        is_spoken = planted.name == "spoken_hit"
        words = Signal(Gesture.STILL, str(SAYINGS[planted.request]))
        spot.signal = words if is_spoken else signal_for(position.house, planted.request)
    elif place.part == EXCHANGE:
        cash = spread_cash(position.house, planted.cash) if planted.cash else None
        spot.beside.append(Stake(place, stacks, _paid_at(position, place), cash=cash))
    else:
        stakes = (*(hand.stake for hand in spot.hands), *spot.beside)
        next(stake for stake in stakes if stake.place == place).stacks = stacks


def _floor_says(position: Position) -> str:
    was_called = any(made.move == call(FLOOR) for made in position.made)
    is_recent = position.planted or (position.made and position.made[-1].move == call(FLOOR))
    if not (was_called and is_recent and position.plan and position.plan.planted):
        return ""
    return str(INCIDENTS[position.plan.planted.name].ruling(position.house))


def _spell_out(position: Position, hands: Sequence[HandScene], beside: Sequence[Stake]) -> None:
    finished = {
        Place(step.spot, str(step.hand))
        for step in (*position.round.log, *position.round.due)
        if isinstance(step, Announce) and step.is_last
    }
    for hand in hands:
        if face_up := [card for card in hand.cards if card]:
            is_last = hand.place in finished or position.round.stage > Stage.DEALER
            hand.total = total_text(total_of(face_up).as_called(is_last=is_last))
    for stake in (*(hand.stake for hand in hands), *beside):
        if stake.stacks:
            stake.value = money(position.house, sum(map(stake_of, stake.stacks)))
