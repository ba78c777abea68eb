"""A written round: one JSON object with the rules, the cards and what each spot chose."""

import json
from collections import Counter
from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TypeVar

from .. import dealer
from ..cards import format_cards, parse_cards
from ..errors import IllegalError, MalformedError, Problem, quoted
from ..house.conduct import USUAL_PROCEDURE, Procedure
from ..money import Amount, format_amount, parse_amount
from ..moves import (
    OWNER,
    Act,
    Action,
    ActionChoice,
    Answer,
    Bet,
    Choice,
    Follow,
    FollowChoice,
    Following,
    Offer,
    OfferChoice,
)
from ..reading import Reader, at, list_of, mapping, one_of, optional, record, text
from ..round import Round, Spot
from ..rules import Rules
from ..shoe import Shoe
from ..side_bets.bets import as_wager
from ..side_bets.written import NAME
from ..steps import CLOSE_BETS
from .kinds import Flag
from .step_records import steps_of

_LONGEST_INTEGER = 100
Word = TypeVar("Word", Action, Following)


@dataclass(frozen=True, slots=True)
class _WrittenBettor:
    """An owner has `actions` and `behind`, and a backer has `answers`."""

    bet: Amount
    actions: tuple[tuple[Action, Amount | None], ...] = ()
    answers: tuple[tuple[Following, Amount | None], ...] = ()
    behind: tuple["_WrittenBettor", ...] = ()
    early_surrender: bool = False
    even_money: bool = False
    insurance: Amount | None = None
    side_bets: Mapping[str, Amount] = field(default_factory=dict)

    def accepts(self, offer: Offer) -> bool:
        if offer is Offer.INSURANCE:
            return self.insurance is not None
        return self.even_money if offer is Offer.EVEN_MONEY else self.early_surrender


def _choice_of(words: type[Word], with_amount: Word) -> Reader[tuple[Word, Amount | None]]:
    def read(value: object) -> tuple[Word, Amount | None]:
        name, _, amount = text(value).partition(" ")
        if name == with_amount and amount:
            return with_amount, parse_amount(amount)
        return one_of(*words)(value), None

    return read


def _side_stakes(value: object) -> dict[str, Amount]:
    stakes = record(value, dict.fromkeys(filter(NAME.fullmatch, mapping(value)), parse_amount))
    return {as_wager(name): stake for name, stake in stakes.items()}


def _bettors(readers: dict[str, Reader[object]]) -> Reader[tuple[_WrittenBettor, ...]]:
    of_anyone: dict[str, Reader[object]] = {
        "bet": parse_amount,
        "even_money": Flag().read,
        "insurance": optional(parse_amount),
        "side_bets": _side_stakes,
    }
    return list_of(lambda each: _WrittenBettor(**record(each, of_anyone | readers, ["bet"])))


_OWNER_READERS: dict[str, Reader[object]] = {
    "actions": list_of(_choice_of(Action, Action.DOUBLE)),
    "early_surrender": Flag().read,
    "behind": _bettors({"answers": list_of(_choice_of(Following, Following.MATCH))}),
}
_ROUND_READERS: dict[str, Reader[object]] = {
    "rules": optional(Rules.from_mapping),
    "cards": parse_cards,
    "spots": _bettors(_OWNER_READERS),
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
    rules, spots = fields.get("rules") or Rules(), fields["spots"]
    if len(spots) not in rules.spot_numbers:
        error = MalformedError(Problem.SPOT_COUNT, count=len(spots), highest=rules.spots)
        raise error.within("spots")
    bettors: dict[tuple[int, int], _WrittenBettor] = {
        (spot, number): bettor
        for spot, owner in enumerate(spots, 1)
        for number, bettor in enumerate((owner, *owner.behind))
    }

    round = dealer.play(dealer.start(rules, Shoe(fields["cards"]), procedure))
    for (spot, number), bettor in bettors.items():
        with _at_bettor(spot, number):
            round = dealer.apply(round, Bet(spot, bettor.bet, bettor.side_bets, number))
    round = dealer.play(round, CLOSE_BETS)
    chosen: Counter[tuple[int, int]] = Counter()
    while round.choices:
        choice = round.choices[0]
        who = choice.spot, choice.bettor
        with _at_bettor(*who):
            round = _choose(round, choice, bettors[who], chosen[who])
        chosen[who] += not isinstance(choice, OfferChoice)

    _check_cards(round)
    for (spot, number), bettor in bettors.items():
        answered = round.spot(spot).bettor(number).answered
        with _at_bettor(spot, number):
            _check_nothing_left(bettor, answered, chosen[spot, number])
    return round


def _at_bettor(spot: int, number: int) -> AbstractContextManager[None]:
    return at("spots", spot) if number == OWNER else at("spots", spot, "behind", number)


def _choose(round: Round, choice: Choice, bettor: _WrittenBettor, chosen: int) -> Round:
    match choice:
        case OfferChoice(spot, offer):
            amount = bettor.insurance if offer is Offer.INSURANCE else None
            answer = Answer(spot, offer, bettor.accepts(offer), amount, choice.bettor)
            with at(offer):
                return dealer.play(round, answer)
        case ActionChoice(spot, hand):
            if chosen == len(bettor.actions):
                cards = format_cards(round.spot(spot).hands[hand].cards)
                raise IllegalError(Problem.ACTION_MISSING, cards=cards)
            with at("actions", chosen + 1):
                return dealer.play(round, Act(spot, *bettor.actions[chosen]))
        case FollowChoice(spot):
            if chosen == len(bettor.answers):
                raise IllegalError(Problem.ANSWER_MISSING, action=choice.action)
            said, added = bettor.answers[chosen]
            with at("answers", chosen + 1):
                if added is not None and choice.action is Action.SPLIT:
                    raise IllegalError(Problem.TAKES_NO_AMOUNT)
                return dealer.play(round, Follow(spot, choice.bettor, said, added))


def _check_cards(round: Round) -> None:
    shoe, decks = round.shoe, round.rules.decks
    if round.is_void:
        raise IllegalError(Problem.TOO_FEW_CARDS, count=len(shoe.cards)).within("cards")
    for card, copies in Counter(shoe.cards[: shoe.position]).items():
        if copies > decks:
            raise IllegalError(
                Problem.TOO_MANY_COPIES, card=str(card), copies=copies, decks=decks
            ).within("cards")


def _check_nothing_left(bettor: _WrittenBettor, answered: frozenset[Offer], chosen: int) -> None:
    for offer in Offer:
        if bettor.accepts(offer) and offer not in answered:
            raise IllegalError(Problem.NOT_OFFERED, offer=offer)
    if chosen < len(bettor.actions):
        action, _ = bettor.actions[chosen]
        raise IllegalError(Problem.ACTION_LEFT_OVER, action=action).within("actions", chosen + 1)
    if chosen < len(bettor.answers):
        answer, _ = bettor.answers[chosen]
        raise IllegalError(Problem.ANSWER_LEFT_OVER, answer=answer).within("answers", chosen + 1)


def result_of(round: Round) -> dict[str, object]:
    """A finished round's result, ready for JSON."""
    return {"dealer": format_cards(round.dealer), "spots": list(map(_spot_result, round.spots))}


def _spot_result(spot: Spot) -> dict[str, object]:
    hands = [{"cards": format_cards(hand.cards), "outcome": hand.outcome} for hand in spot.hands]
    behind = [{"net": format_amount(backer.net)} for backer in spot.backers]
    return {
        "net": format_amount(spot.net),
        "hands": hands,
        **({"behind": behind} if behind else {}),
    }


def report_of(round: Round) -> dict[str, object]:
    """The result, with the dealer's steps that led to it."""
    return {**result_of(round), "steps": steps_of(round)}
