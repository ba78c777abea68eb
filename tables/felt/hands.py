"""The cards on the felt, with their totals and results."""

from collections import defaultdict
from dataclasses import dataclass, field

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tables.blackjack.cards import Card, total_of
from tables.blackjack.moves import Act, Action, ActionChoice
from tables.blackjack.steps import DEALER, Announce, Deal, Reveal, Settlement, Wager
from tables.blackjack.view import RoundView
from tables.lib.amounts import display_amount
from tables.wording.names import OUTCOMES, WAGERS

from .timeline import Timed, from_step, in_succession

Dealt = list[tuple[Card, int]]


@dataclass(frozen=True, slots=True)
class Result:
    name: StrOrPromise
    net: str
    tone: str

    @classmethod
    def of(cls, step: Settlement) -> "Result":
        name = OUTCOMES[step.outcome] if step.wager is Wager.HAND else WAGERS[step.wager]
        net = display_amount(step.net, signed=True) if step.net else ""
        tone = "won" if step.net > 0 else "lost" if step.net else "even"
        return cls(name, net, tone if step.wager is Wager.HAND else f"{tone} {step.wager}")


@dataclass(frozen=True, slots=True)
class ShownHand:
    """A card of None lies face down."""

    cards: list[Timed[Card | None]]
    totals: list[Timed[str]]
    results: list[Timed[Result]] = field(default_factory=list)
    is_doubled: bool = False
    is_acting: bool = False


def _totals(dealt: Dealt, is_finished: bool) -> list[Timed[str]]:
    """The total after each card: a soft one both ways, until the hand is finished."""
    texts = []
    for count, (_card, at) in enumerate(dealt, 1):
        total = total_of(card for card, _at in dealt[:count])
        texts.append((total.as_called(is_last=is_finished and count == len(dealt)).written, at))
    return in_succession(texts)


def _finished(view: RoundView) -> set[tuple[int, int]]:
    """The spot and hand of each that has had its last total called."""
    return {(m.spot, m.hand) for m in view.log if isinstance(m, Announce) and m.is_last}


def _dealt_to_spots(view: RoundView) -> dict[int, list[Dealt]]:
    hands: dict[int, list[Dealt]] = defaultdict(lambda: [[]])
    acting = 0
    for index, move in enumerate(view.log):
        match move:
            case Deal(spot=spot, card=Card() as card) if spot != DEALER:
                hands[spot][move.hand].append((card, index))
            case Announce():
                acting = move.hand
            case Act(action=Action.SPLIT):
                hands[move.spot].insert(acting + 1, [hands[move.spot][acting].pop()])
    return hands


def player_hands(view: RoundView, since: int) -> dict[int, list[ShownHand]]:
    dealt, finished = _dealt_to_spots(view), _finished(view)
    acting = {(c.spot, c.hand) for c in view.choices if isinstance(c, ActionChoice)}
    results = {
        (move.spot, move.hand): [Timed(Result.of(move), index)]
        for index, move in enumerate(view.log)
        if isinstance(move, Settlement) and move.wager is Wager.HAND
    }
    shown: dict[int, list[ShownHand]] = defaultdict(list)
    for spot in view.spots:
        for number, (hand, cards) in enumerate(zip(spot.hands, dealt[spot.number], strict=True)):
            totals = _totals(cards, hand.stood or (spot.number, number) in finished)
            shown[spot.number].append(
                ShownHand(
                    from_step(since, (Timed(card, at) for card, at in cards)),
                    from_step(since, totals[1:] or totals),
                    from_step(since, results.get((spot.number, number), ())),
                    is_doubled=hand.doubled,
                    is_acting=(spot.number, number) in acting,
                )
            )
    return shown


def dealer_hand(view: RoundView, since: int) -> ShownHand:
    face_up: Dealt = []
    cards: list[Timed[Card | None]] = []
    results = []
    for index, move in enumerate(view.log):
        match move:
            case Deal(spot=spot, card=card) if spot == DEALER:
                cards.append(Timed(card, index))
                face_up += [(card, index)] if card else []
            case Reveal(card=Card() as card):
                cards[1:] = [Timed(None, cards[1].at, until=index), Timed(card, index)]
                face_up.append((card, index))
            case Announce(spot=spot) if spot == DEALER and (move.blackjack or move.total.is_bust):
                name = _("Blackjack") if move.blackjack else _("Bust")
                results.append(Timed(Result(name, "", "even"), index))
    totals = _totals(face_up, (DEALER, 0) in _finished(view))
    return ShownHand(from_step(since, cards), from_step(since, totals), from_step(since, results))
