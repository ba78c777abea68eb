from fractions import Fraction

import pytest

from tables.blackjack.cards import parse_cards
from tests.fixtures import house_with
from tests.trainer.built_bets import BUILT, ranks_and_suits
from tests.trainer.houses import HOUSES, questions_of
from tests.trainer.payouts import (
    asked_for,
    every_house,
    kinds_asked,
    mistake_in,
    piles,
    total,
    won,
    worth,
)
from trainer.drills.skills.payouts.side_bets import SideBets
from trainer.drills.skills.payouts.side_deals import comes_close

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
        given = question.given
        if not given["chips"] or given["side_bet"] not in ("pairs", "three_card"):
            continue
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


def test_every_line_of_a_house_built_bet_is_drawn_paid_and_just_missed():
    house, won_on, missed = HOUSES["unusual"], set(), set()
    for question in questions_of(SKILL, house, each=150, kinds=["near_miss", "house_built"]):
        given, name = question.given, question.given["side_bet"]
        odds, bet = BUILT[name](given["cards"].split()), house.rules.side_bets[name]
        if question.kind == "house_built":
            assert Fraction(question.key) == odds * worth(given["chips"])
            won_on.add((name, odds))
            continue
        assert odds == (0 if question.key == "loses" else bet.line(question.key).pays.ratio)
        if "missed" in given:
            assert question.key != given["missed"]
            if name == "dealer_bust":
                dealer = ranks_and_suits(given["cards"].split()[2:])[0]
                count = bet.line(given["missed"]).conditions.count
                cards_off = max(count.least - len(dealer), len(dealer) - count.most, 0)
                assert cards_off + max(22 - total(dealer), 0) == 1
            missed.add((name, bet.line(given["missed"]).pays.ratio))
    bets = house.rules.side_bets.items()
    assert won_on == missed == {(name, line.pays.ratio) for name, bet in bets for line in bet.lines}


@pytest.mark.parametrize(
    ("name", "line", "cards", "is_close"),
    [
        ("dealer_bust", "1", "2S 3S TC AS", False),
        ("dealer_bust", "5", "2S 3S TC AS", False),
        ("dealer_bust", "5", "2S 3S TC 6S 5D", True),
        ("dealer_bust", "5", "2S 3S TC 6S 2D", False),
        ("dealer_bust", "4", "2S 3S TC 2S 4D 9H", True),
        ("dealer_bust", "3", "2S 3S TC 2S 4D 9H", False),
        ("twenty", "1", "JH QH TS", False),
        ("twenty", "1", "QH QH TS 9D", True),
        ("twenty", "2", "JH QH TS", True),
        ("twenty", "2", "QS QD TS", False),
        ("twenty", "2", "QH QH 5S", False),
        ("twenty", "5", "9H QD 5S", True),
        ("twenty", "5", "2H QD 5S", False),
    ],
)
def test_a_near_miss_fails_one_condition_narrowly(name, line, cards, is_close):
    bet = HOUSES["unusual"].rules.side_bets[name]
    assert comes_close(bet, bet.line(line), parse_cards(cards)) == is_close


def test_a_bet_waits_only_for_what_the_dealers_hand_can_decide():
    keys = set()
    for question in questions_of(SKILL, HOUSES["unusual"], each=40, kinds=["timing"]):
        name, cards = question.given["side_bet"], question.given["cards"].split()
        may_be_best = name == "twenty" and cards[:2] == ["QH", "QH"] and cards[2][0] in "ATJQK"
        waits = name == "dealer_bust" or may_be_best
        assert question.key == ("wait" if waits else "pay" if BUILT[name](cards) else "take")
        keys.add(question.key)
    assert keys == {"wait", "pay", "take"}


def test_a_bet_named_like_a_kind_and_lines_named_alike_are_told_apart():
    lines = [
        {"name": "<b>100%</b>", "pays": "9:1", "total": 20},
        {"name": "<b>100%</b>", "pays": "2:1", "total": 19},
    ]
    house = house_with(side_bets={"line": {"cards": "two", "lines": lines}})
    for question in questions_of(SKILL, house, each=2, kinds=["line"]):
        labels = [option.label for option in SKILL.pose(house, "line", question.given).form.options]
        assert labels[:2] == ["<b>100%</b> (Total 20)", "<b>100%</b> (Total 19)"]
    assert "line" in kinds_asked(SKILL, house)
