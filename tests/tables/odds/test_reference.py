import pytest

from tables.blackjack import dealer
from tables.blackjack.moves import Act, Action, OfferChoice
from tables.blackjack.rules import Rules
from tables.odds.hands import all_hands
from tables.odds.multisets import ACE, TEN
from tables.odds.solution import Solution
from tables.odds.strategy import Strategy
from tests.tables.blackjack.written_rounds import dealt

from .reference import HOUSES, MIXED, REFERENCE, analysed, assert_chart_is, name_of

BLACKJACKS = [case for case in REFERENCE["hands"] if case["cards"] == ["A", "10"]]
ASKED = [case for case in REFERENCE["hands"] if case not in BLACKJACKS]


@pytest.mark.parametrize("case", REFERENCE["edges"] + HOUSES["edges"], ids=name_of)
def test_edges(case):
    edge = analysed(**case["rules"]).house_edge_percent
    assert edge == pytest.approx(case["house_edge_percent"], abs=0.002)


@pytest.mark.parametrize("case", MIXED["edges"])
def test_edges_of_rules_that_depart_in_many_ways(case):
    edge = 100 * Solution.of(Rules.from_mapping(case["rules"])).house_edge()
    assert edge == pytest.approx(case["house_edge_percent"], abs=1e-7)


@pytest.mark.parametrize("case", REFERENCE["charts"], ids=name_of)
def test_charts(case):
    assert_chart_is(analysed(**case["rules"]).chart, case)


@pytest.mark.parametrize("case", ASKED, ids=lambda case: "-".join([*case["cards"], case["upcard"]]))
def test_the_value_of_each_action_that_the_engine_offers(case):
    first, second, *drawn = case["cards"]
    cards = " ".join([first, case["upcard"], second, "9", *drawn]).replace("10", "T")
    round = dealt(cards, **case["rules"])
    while isinstance(round.choices[0], OfferChoice):
        round = dealer.play(round, round.choices[0].default)
    round = dealer.play(round, *[Act(1, Action.HIT)] * len(drawn))

    strategy = Strategy.of(Solution.of(round.rules))
    values = strategy.values(round.up_card, round.spot(1), round.choices[0])
    assert {move.action: value for move, value in values.items()} == {
        action: pytest.approx(value, abs=0.001 if action == "split" else 0.00001)
        for action, value in case["values"].items()
    }


def test_the_value_of_a_blackjack_once_the_dealer_has_none():
    (case,) = BLACKJACKS
    solution = Solution.of(Rules.from_mapping(case["rules"]))
    hand, up = all_hands().dealt[ACE, TEN], int(case["upcard"]) - 1
    back = solution.opening()[Action.STAND][ACE, TEN, up] - solution.outlook.blackjack[hand, up]
    assert back / solution.outlook.live[hand, up] - 1 == pytest.approx(case["values"]["stand"])
