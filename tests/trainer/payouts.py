"""Plain arithmetic for the payout skills' tests. It shares nothing with the engine."""

import math
from fractions import Fraction

import pytest

from tests.fixtures import house_with
from tests.trainer.houses import HOUSES
from trainer.drills.course import Course
from trainer.drills.exhibits.basic import Cards, Row
from trainer.drills.skill import Question

# Odd odds that round down, and a late surrender that waits for the dealer's second card.
AWKWARD = house_with(
    hole_card="none",
    blackjack_pays="7:5",
    double_for_less=True,
    five_under="3:2",
    triple_seven="5:2",
    side_bets={"pairs": {"any": "15:2"}, "three_card": {"flush": "9:1", "straight": "9:2"}},
)
every_house = pytest.mark.parametrize(
    "house", [*HOUSES.values(), AWKWARD], ids=[*HOUSES, "awkward"]
)


def worth(piles):
    return sum(Fraction(pile["chip"]) * pile["count"] for pile in piles)


def piles(chips):
    return [{"chip": chip, "count": count} for chip, count in chips.items()]


def smallest(house):
    return Fraction(house.rules.smallest_chip, 100)


def won(house, stake, odds):
    to_whole = math.ceil if house.rules.rounding == "up" else math.floor
    exact = stake * Fraction(str(odds).replace(":", "/"))
    return to_whole(exact / smallest(house)) * smallest(house)


def allowed_bet(house, chips):
    """What the chips are worth, having checked that the table would take them."""
    hundredths = worth(chips) * 100
    assert house.limits.least <= hundredths <= house.limits.most
    assert hundredths % house.bet_step == 0
    assert all(Fraction(pile["chip"]) * 100 in house.chips.values for pile in chips)
    assert all(pile["count"] > 0 for pile in chips)
    return worth(chips)


def total(ranks):
    hard = sum(10 if rank in "TJQK" else 1 if rank == "A" else int(rank) for rank in ranks)
    return hard + 10 if "A" in ranks and hard <= 11 else hard


def is_blackjack(ranks):
    return len(ranks) == 2 and total(ranks) == 21


def ranks_of(cards):
    return "".join(card.rank for card in cards.cards if card)


def table_of(skill, house, question):
    """The prompt, the player's hands and the dealer's ranks, as the trainee sees them."""
    posed = skill.pose(house, question.kind, question.given)
    things = [thing for row in posed.exhibits if isinstance(row, Row) for thing in row.things]
    *hands, dealer = [thing for thing in things if isinstance(thing, Cards)]
    return posed.prompt, hands, ranks_of(dealer)


def ordinary_net(ranks, dealer, stake, house=None):
    if house and house.rules.dealer_22 == "push" and total(ranks) <= 21 and total(dealer) == 22:
        return 0
    if total(ranks) > 21 or total(ranks) < total(dealer) <= 21:
        return -stake
    return 0 if total(ranks) == total(dealer) else stake


def taken_by_blackjack(house, bet, stakes, hands):
    """From one bettor, whose stake on a hand may be 0."""
    staked = [(stake, total(hand) > 21) for stake, hand in zip(stakes, hands, strict=True)]
    busts = [is_bust for stake, is_bust in staked if stake]
    busted = sum(stake for stake, is_bust in staked if is_bust)
    return {
        "all": sum(stakes),
        "original": busted + bet * (not busts[0]),
        "busted_plus_one": busted + bet * (not all(busts)),
        "one_bet": bet,
    }[house.rules.blackjack_takes]


def asked_for(prompt, stakes, nets):
    """The sum that the prompt's own words ask for."""
    if "total returned" in prompt:
        return sum(stakes) + sum(nets)
    if "house take" in prompt:
        assert max(nets) <= 0
        return -sum(nets)
    assert "winnings" in prompt and min(nets) >= 0
    return sum(nets)


def spot_given(cards, bet, double=None, **choices):
    spot = {"bet": str(float(worth(piles(bet)))), **choices}
    given = {"round": {"cards": cards, "spots": [spot]}, "chips": piles(bet)}
    return given | ({"double": piles(double)} if double else {})


def mistake_in(skill, house, kind, given, answer):
    key = skill.explain(house, kind, given).result
    assert Fraction(answer) != Fraction(key)
    mistake = skill.diagnose(house, Question(kind, given, key), answer)
    return mistake and mistake.code


def kinds_asked(skill, house):
    return {kind.name for kind in Course(house).kinds(skill)}
