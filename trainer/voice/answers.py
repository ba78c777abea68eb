"""What was heard: the likeliest phrase of the list, if it is likely enough and has no rival."""

from collections.abc import Iterable, Mapping
from math import exp
from typing import NamedTuple

from tables.blackjack.money import HUNDREDTHS, Amount, format_amount, parse_amount

from .grammar import Kind, Sense
from .phrases import BLACKJACK, HALF_SAID, SOFT_GAP
from .wordings import Wordings

# The seat takes no more.
MOST_READINGS = 4
_SHORT_CALL = len("Shuffle")
_SECONDING = -7
_SMALL_TALK = -3.0

Senses = frozenset[Sense]
# The model's probability for each thing that a clip may say.
Chances = Mapping[Senses, float]


class Answer(NamedTuple):
    heard: str | None = None
    total: str | None = None
    call: str | None = None
    amounts: tuple[str, ...] = ()


DOUBT = Answer()


class Bar(NamedTuple):
    """What a phrase must clear to be taken."""

    # The logarithm of its chance among everything that the model could write.
    score: float
    # Its part of all that the model gives to phrases of the list.
    share: float


# For each of a clip's hearings. The bar is high while the clip can still be heard again.
BARS = (Bar(-0.9, 0.93), Bar(-2.5, 0.9), Bar(-5.5, 0.85))
# Under a quarter of a second is little more than a vowel, and "six" may pass for "three".
BARS_IF_BRIEF = (Bar(-0.4, 0.98), Bar(-1, 0.97), BARS[-1])
# A poor match with a total may be only the start of something longer: "I have three more to go".
BAR_IF_DRAWN_OUT = BARS[-1]._replace(score=-3.5)
# A phrase that comes this close is worth hearing at other speeds.
NEAR_MISS = BARS[-1]._replace(share=0.5)


def answer_to(chances: Chances, wordings: Wordings, bar: Bar = BARS[-1]) -> Answer:
    weights = {
        senses: chance * exp(_favour(senses, wordings)) for senses, chance in chances.items()
    }
    if not weights:
        return DOUBT
    best = max(weights, key=weights.__getitem__)
    # "Hard twelve" and "twelve" are no rivals.
    support = sum(weight for senses, weight in weights.items() if senses & best)
    if support < exp(bar.score) or support < bar.share * sum(weights.values()):
        return DOUBT
    return answer_for(best, wordings)


def is_seconded(answer: Answer, hearings: Iterable[Chances], wordings: Wordings) -> bool:
    """A number that only one hearing found at all is likelier to be its mistake."""

    def chance_in(chances: Chances) -> float:
        return sum(
            chances[each] for each in chances if answer_for(each, wordings).heard == answer.heard
        )

    return not answer.amounts or sum(chance_in(each) >= exp(_SECONDING) for each in hearings) > 1


def _favour(senses: Senses, wordings: Wordings) -> float:
    """What is added to a phrase's score, the same at every moment of every round.

    A long phrase is seldom matched by chance, while amounts are so many that one is near any sound.
    """
    if {sense.name for sense in senses} == {HALF_SAID}:
        return 0
    answer = answer_for(senses, wordings)
    if answer.call:
        return 2.5 if len(answer.heard or "") > _SHORT_CALL else 0
    if answer.total and "/" in answer.total:
        hard, best = map(int, answer.total.split("/"))
        return 1.5 if best - hard == SOFT_GAP else -1.5
    if answer.total:
        return 0 if answer.amounts else 1
    return max(map(_favour_for_amount, map(parse_amount, answer.amounts)), default=_SMALL_TALK)


def _favour_for_amount(amount: Amount) -> float:
    # These sound like the teens, which are said far more often.
    if amount in range(40 * HUNDREDTHS, 100 * HUNDREDTHS, 10 * HUNDREDTHS):
        return -0.7
    if amount < 1000 * HUNDREDTHS:
        return 0 if amount % (5 * HUNDREDTHS // 2) == 0 else -2
    if len(str(amount).rstrip("0")) <= 2:
        return -0.5
    return -2 if amount % (25 * HUNDREDTHS) == 0 else -4.5


def answer_for(senses: Senses, wordings: Wordings) -> Answer:
    def names(kind: Kind) -> list[str]:
        return sorted(sense.name for sense in senses if sense.kind is kind)

    total = next(iter(names(Kind.TOTAL)), None)
    amounts = _readings(sense.amount for sense in senses if sense.amount)
    if own := [each for each in wordings if each.name in names(Kind.OWN_CALL)]:
        return Answer(own[0].own, total, own[0].name)
    if stock := [each for each in wordings if each.name in names(Kind.CALL)]:
        return Answer(stock[0].stock, None, stock[0].name, amounts)
    if names(Kind.TALK) and not total:
        return DOUBT
    if total == BLACKJACK:
        return Answer(
            f"Blackjack pays {amounts[0]}" if amounts else "Blackjack", total, None, amounts
        )
    return Answer(total or next(iter(amounts), None), total, None, amounts)


def _readings(amounts: Iterable[Amount]) -> tuple[str, ...]:
    """The likeliest first: "seven fifty" is 7.50, and "one fifty" is 150."""

    def rank(amount: Amount) -> tuple[int, Amount]:
        whole, fraction = divmod(amount, HUNDREDTHS)
        is_usual_half = fraction == HUNDREDTHS // 2 and whole % 100 > 1
        return 0 if is_usual_half else 2 if fraction else 1, amount

    return tuple(map(_written, sorted(amounts, key=rank)[:MOST_READINGS]))


def _written(amount: Amount) -> str:
    whole, fraction = divmod(amount, HUNDREDTHS)
    return f"{whole}.{fraction:02}" if fraction else format_amount(amount)
