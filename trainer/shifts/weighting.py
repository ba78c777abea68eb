"""Which kinds of round a shift's shoe is weighted toward."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from tables.blackjack.house.house_rules import House
from trainer.course.progress.weak_spots import weak_spots
from trainer.course.trainee import Trainee
from trainer.models import Shift
from trainer.seat.options import Emphasis
from trainer.seat.planning import themes, unusual_rules
from trainer.seat.planning.themes import Theme

WEIGHTED_SHARE = 0.85
RECENT_SHIFTS = 5
# A weak spot in the drills counts as this many mistakes in the seat.
_A_WEAK_SPOT = 2

_BY_EMPHASIS = {
    Emphasis.SPLITS: [themes.SPLIT],
    Emphasis.INSURANCE: [themes.INSURANCE],
    Emphasis.MANY_CARDS: [themes.LONG_HAND, themes.LONG_HAND, themes.LONG_DRAW],
    Emphasis.PREMIUMS: [themes.PREMIUM],
    Emphasis.SIDE_BETS: [*[themes.SIDE_BET] * 4, unusual_rules.BUST_BESIDE_A_DEALER_BET],
    Emphasis.BACKERS: themes.BACKED,
    Emphasis.UNUSUAL_RULES: unusual_rules.THEMES,
}
# Skills that every round uses alike, such as the calls, have no round of their own.
BY_SKILL = {
    "hand-total": [themes.LONG_HAND],
    "dealer-draws": [themes.LONG_DRAW, unusual_rules.BUST_BESIDE_A_DEALER_BET],
    "hand-result": [themes.CLOSE_RESULT, unusual_rules.DEALER_22],
    "table-results": [themes.CLOSE_RESULT, unusual_rules.DEALER_22],
    "hand-actions": [themes.SPLIT, themes.DOUBLE, unusual_rules.LATE_DOUBLE],
    "hand-signals": [themes.SPLIT, themes.DOUBLE, themes.SURRENDER],
    "doubles-splits": [themes.SPLIT, themes.DOUBLE, unusual_rules.WAITING_BUST],
    "blackjack-payout": [themes.BLACKJACK],
    "three-to-two": [themes.BLACKJACK],
    "six-to-five": [themes.BLACKJACK],
    "insurance": [themes.INSURANCE],
    "even-money": [themes.EVEN_MONEY, unusual_rules.EVEN_MONEY_AGAINST_A_TEN],
    "surrender": [themes.SURRENDER],
    "premium-hands": [themes.PREMIUM],
    "side-bets": [themes.SIDE_BET],
    "betting-behind": themes.BACKED,
}


def emphases_of(house: House) -> list[Emphasis]:
    """Those that the house's rules have."""
    return [
        emphasis
        for emphasis in Emphasis
        if emphasis is Emphasis.WEAK_SPOTS or _possible(house, _BY_EMPHASIS[emphasis])
    ]


def weak_skills(trainee: Trainee) -> dict[str, int]:
    """How much each skill needs work, of those that some kind of round would give it."""
    weights: Counter[str] = Counter()
    for spot in weak_spots(trainee):
        weights[spot.skill.name] += _A_WEAK_SPOT
    ended = Shift.objects.filter(**trainee.own, summary__isnull=False).order_by("-pk")
    for summary in ended.values_list("summary", flat=True)[:RECENT_SHIFTS]:
        weights.update((summary or {}).get("mistakes_by_skill", {}))
    return {
        skill: weight
        for skill, weight in weights.items()
        if weight and _possible(trainee.house, BY_SKILL.get(skill, []))
    }


def choose_theme(
    house: House, emphases: Sequence[Emphasis], weak: dict[str, int], random: Random
) -> Theme:
    wanted = [_BY_EMPHASIS[each] for each in emphases if each in _BY_EMPHASIS]
    if weak:
        wanted.append(BY_SKILL[random.choices(list(weak), list(weak.values()))[0]])
    choices = [possible for each in wanted if (possible := _possible(house, each))]
    if not choices or random.random() >= WEIGHTED_SHARE:
        return themes.ORDINARY
    return random.choice(random.choice(choices))


def _possible(house: House, wanted: Sequence[Theme]) -> list[Theme]:
    return [theme for theme in wanted if theme.is_possible(house)]
