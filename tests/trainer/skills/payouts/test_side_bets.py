from fractions import Fraction

import pytest

from tests.fixtures import house_with
from tests.trainer.houses import HOUSES, questions_of
from tests.trainer.payouts import (
    asked_for,
    every_house,
    kinds_asked,
    mistake_in,
    piles,
    won,
    worth,
)
from trainer.drills.skills.payouts.side_bets import SideBets

SKILL = SideBets()


def lines_of(bet, cards):
    if bet == "pairs":
        (rank, suit), (other_rank, other_suit) = cards[:2]
        fits = {"any": True, "same_color": (suit in "HD") == (other_suit in "HD")}
        return fits | {"suited": suit == other_suit} if rank == other_rank else {}
    ranks = {rank for rank, _ in cards}
    flush = len({suit for _, suit in cards}) == 1
    straight = any(ranks == set("A23456789TJQKA"[low : low + 3]) for low in range(12))
    return {
        "flush": flush,
        "straight": straight,
        "trips": len(ranks) == 1,
        "straight_flush": straight and flush,
        "suited_trips": len(ranks) == 1 and flush,
    }


@every_house
def test_keys_by_plain_arithmetic(house):
    for question in questions_of(SKILL, house, each=20):
        if question.kind == "line":
            continue
        given = question.given
        bet, cards, stake = given["side_bet"], given["cards"].split(), worth(given["chips"])
        table, limits = house.rules.side_bets[bet].pay_table, house.side_bet_limits[bet]
        assert limits.least <= stake * 100 <= limits.most
        assert max(map(cards.count, cards)) <= house.rules.decks
        fits = lines_of(bet, cards)
        best = max(won(house, stake, odds) for line, odds in table.items() if fits.get(line))
        posed = SKILL.pose(house, question.kind, given)
        assert Fraction(question.key) == asked_for(posed.prompt, [stake], [best])
        assert all(str(odds) in posed.exhibits[0].small for odds in table.values())


def test_only_side_bets_that_can_win_are_asked():
    assert not kinds_asked(SKILL, HOUSES["classic"])
    assert not kinds_asked(SKILL, house_with(decks=1, side_bets={"pairs": {"suited": "25:1"}}))
    assert not kinds_asked(SKILL, HOUSES["japan"]) & {"three_card", "aces"}


@pytest.mark.parametrize(
    ("bet", "cards", "answer", "mistake"),
    [
        ("pairs", "QH QD 2S", "90", "wrong_line"),
        ("pairs", "QH QD 2S", "195", "stake_included"),
        ("pairs", "QH QD 2S", "240", "chip_miscounted"),
        ("three_card", "KH AH 2H", "600", "wrong_line"),
        ("three_card", "KH AH 2H", "76", None),
    ],
)
def test_mistakes(bet, cards, answer, mistake):
    given = {"side_bet": bet, "cards": cards, "chips": piles({"5": 3})}
    assert mistake_in(SKILL, HOUSES["everything"], "mixed", given, answer) == mistake


def test_the_line_is_the_best_that_fits_and_some_bets_lose():
    house = HOUSES["everything"]
    asked = [q for q in questions_of(SKILL, house, each=40) if q.kind == "line"]
    for question in asked:
        bet = question.given["side_bet"]
        fits, table = (
            lines_of(bet, question.given["cards"].split()),
            house.rules.side_bets[bet].pay_table,
        )
        winning = sorted((line for line in table if fits.get(line)), key=lambda n: table[n].ratio)
        assert question.key == (winning[-1] if winning else "loses")
        if winning:
            assert SKILL.diagnose(house, question, "loses").code == "winner_taken"
    assert 0.15 < sum(question.key == "loses" for question in asked) / len(asked) < 0.6
