"""A written round: one JSON object with the rules, the cards and what each spot chose."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from .. import dealer
from ..cards import format_cards, parse_cards
from ..errors import IllegalError, MalformedError, Problem, quoted
from ..house.conduct import USUAL_PROCEDURE, Procedure
from ..money import Amount, format_amount, parse_amount
from ..moves import Act, Action, ActionChoice, Answer, Bet, Offer, OfferChoice
from ..reading import Reader, at, list_of, mapping, one_of, optional, record, text
from ..round import Round
from ..rules import SPOTS, Rules
from ..shoe import Shoe
from ..side_bets.bets import SIDE_BETS
from ..steps import CLOSE_BETS
from .kinds import Flag
from .step_records import steps_of

_LONGEST_INTEGER = 100


@dataclass(frozen=True, slots=True)
class _WrittenSpot:
    bet: Amount
    actions: tuple[tuple[Action, Amount | None], ...] = ()
    early_surrender: bool = False
    even_money: bool = False
    insurance: Amount | None = None
    side_bets: Mapping[str, Amount] = field(default_factory=dict)

    def accepts(self, offer: Offer) -> bool:
        if offer is Offer.INSURANCE:
            return self.insurance is not None
        return self.even_money if offer is Offer.EVEN_MONEY else self.early_surrender


def _action(value: object) -> tuple[Action, Amount | None]:
    name, _, amount = text(value).partition(" ")
    if name == Action.DOUBLE and amount:
        return Action.DOUBLE, parse_amount(amount)
    return one_of(*Action)(value), None


_SPOT_READERS: dict[str, Reader[object]] = {
    "bet": parse_amount,
    "actions": list_of(_action),
    "early_surrender": Flag().read,
    "even_money": Flag().read,
    "insurance": optional(parse_amount),
    "side_bets": lambda stakes: record(stakes, dict.fromkeys(SIDE_BETS, parse_amount)),
}
_ROUND_READERS: dict[str, Reader[object]] = {
    "rules": optional(Rules.from_mapping),
    "cards": parse_cards,
    "spots": list_of(lambda spot: _WrittenSpot(**record(spot, _SPOT_READERS, required=["bet"]))),
}


def _unique_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    for key, times in Counter(key for key, _ in pairs).items():
        if times > 1:
            raise MalformedError(Problem.REPEATED_KEY, key=quoted(key))
    return dict(pairs)


def _integer(digits: str) -> int | Decimal:
    """int() refuses thousands of digits, and the line would be blamed instead of the value."""
    return int(digits) if len(digits) <= _LONGEST_INTEGER else Decimal(digits)


def parse_line(line: str) -> object:
    """JSON with exact decimals, and no key given twice."""
    try:
        return json.loads(
            line,
            parse_int=_integer,
            parse_float=Decimal,
            parse_constant=Decimal,
            object_pairs_hook=_unique_keys,
        )
    except MalformedError:
        raise
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise MalformedError(Problem.NOT_JSON, column=getattr(error, "colno", 1)) from None


def settle(written: object, procedure: Procedure = USUAL_PROCEDURE) -> Round:
    """Play a written round to its end. Raises BlackjackError if it could not have happened."""
    known = {key: value for key, value in mapping(written).items() if key in _ROUND_READERS}
    fields = record(known, _ROUND_READERS, required=["cards", "spots"])
    spots: dict[int, _WrittenSpot] = dict(enumerate(fields["spots"], 1))
    if len(spots) not in SPOTS:
        raise MalformedError(Problem.SPOT_COUNT, count=len(spots)).within("spots")

    rules = fields.get("rules") or Rules()
    round = dealer.play(dealer.start(rules, Shoe(fields["cards"]), procedure))
    for number, spot in spots.items():
        with at("spots", number):
            round = dealer.apply(round, Bet(number, spot.bet, spot.side_bets))
    round = dealer.play(round, CLOSE_BETS)
    acted: Counter[int] = Counter()
    while round.choices:
        choice = round.choices[0]
        with at("spots", choice.spot):
            if isinstance(choice, OfferChoice):
                round = _answer(round, choice, spots[choice.spot])
            else:
                round = _act(round, choice, spots[choice.spot], acted[choice.spot])
                acted[choice.spot] += 1

    _check_cards(round)
    for number, spot in spots.items():
        with at("spots", number):
            _check_nothing_left(spot, round.spot(number).answered, acted[number])
    return round


def _answer(round: Round, choice: OfferChoice, spot: _WrittenSpot) -> Round:
    amount = spot.insurance if choice.offer is Offer.INSURANCE else None
    with at(choice.offer):
        return dealer.play(
            round, Answer(choice.spot, choice.offer, spot.accepts(choice.offer), amount)
        )


def _act(round: Round, choice: ActionChoice, spot: _WrittenSpot, acted: int) -> Round:
    if acted == len(spot.actions):
        cards = format_cards(round.spot(choice.spot).hands[choice.hand].cards)
        raise IllegalError(Problem.ACTION_MISSING, cards=cards)
    with at("actions", acted + 1):
        return dealer.play(round, Act(choice.spot, *spot.actions[acted]))


def _check_cards(round: Round) -> None:
    shoe, decks = round.shoe, round.rules.decks
    if round.is_void:
        raise IllegalError(Problem.TOO_FEW_CARDS, count=len(shoe.cards)).within("cards")
    for card, copies in Counter(shoe.cards[: shoe.position]).items():
        if copies > decks:
            raise IllegalError(
                Problem.TOO_MANY_COPIES, card=str(card), copies=copies, decks=decks
            ).within("cards")


def _check_nothing_left(spot: _WrittenSpot, answered: frozenset[Offer], acted: int) -> None:
    for offer in Offer:
        if spot.accepts(offer) and offer not in answered:
            raise IllegalError(Problem.NOT_OFFERED, offer=offer)
    if acted < len(spot.actions):
        action, _ = spot.actions[acted]
        raise IllegalError(Problem.ACTION_LEFT_OVER, action=action).within("actions", acted + 1)


def result_of(round: Round) -> dict[str, object]:
    """A finished round's result, ready for JSON."""
    return {
        "dealer": format_cards(round.dealer),
        "spots": [
            {
                "net": format_amount(spot.net),
                "hands": [
                    {"cards": format_cards(hand.cards), "outcome": hand.outcome}
                    for hand in spot.hands
                ],
            }
            for spot in round.spots
        ],
    }


def report_of(round: Round) -> dict[str, object]:
    """The result, with the dealer's steps that led to it."""
    return {**result_of(round), "steps": steps_of(round)}
