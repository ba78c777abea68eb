import pytest

from tables.houserules.analysis.charts import marked_chart
from tests.tables.odds.reference import analysed

from .pages import main_text

ADVICE = ("Never take insurance.", "Always take even money.", "Never take even money.")


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({}, ["Never take insurance.", "Never take even money."]),
        ({"blackjack_pays": "6:5", "insurance": False}, ["Always take even money."]),
        ({"insurance": False, "even_money": False}, []),
    ],
)
def test_the_strategy_card_advises_on_the_offers(boss, make_rule_set, settings, advice):
    rule_set = make_rule_set("Offers", **settings)
    text = main_text(boss.get(f"/admin/rules/versions/{rule_set.newest_id}/strategy-card/"))
    assert "Basic strategy" in text
    assert [sentence for sentence in ADVICE if sentence in text] == advice


def test_the_editor_advises_for_the_rules_being_edited(editor):
    text = main_text(editor.figures(blackjack_pays="6:5"))
    assert "Never take insurance. Always take even money." in text


@pytest.fixture
def compared(boss, make_rule_set):
    def compared(first, second):
        one, other = make_rule_set("One", **first), make_rule_set("Other", **second)
        versions = {"first": one.newest_id, "second": other.newest_id}
        return main_text(boss.get("/admin/rules/compare/", versions))

    return compared


@pytest.mark.parametrize(
    ("settings", "count", "marked"),
    [
        ({"spots": 3, "bettors_per_spot": 3}, "0 plays differ", "Never take even money."),
        ({"blackjack_pays": "6:5"}, "1 play differs", "(instead of Never take even money.)"),
        ({"insurance": False}, "1 play differs", "(instead of Insurance is not offered.)"),
        ({"blackjack_always_wins": True}, "1 play differs", "Even money is not offered."),
        (
            {"blackjack_pays": "1:1", "even_money_against_ten": True},
            "2 plays differ",
            "(instead of Take even money against a ten.)",
        ),
    ],
)
def test_a_comparison_counts_the_advice_that_differs(compared, settings, count, marked):
    text = compared({}, settings)
    assert (count in text, marked in text) == (True, True)


def test_a_comparison_shows_the_doubles_that_only_one_version_allows():
    three, two = analysed(double_on=[11], double_cards=3), analysed(double_on=[11])
    chart = marked_chart(three, two)
    rows = next(block.rows for block in chart.blocks if block.title == "Hard totals of 3 cards")
    assert [f"{cell.other}>{cell.play}" for cell in rows["11"][:8]] == ["H>Dh"] * 8
    assert chart.longer_doubles == "A hand of three cards may double too."
    assert chart.differences == marked_chart(two, three).differences
