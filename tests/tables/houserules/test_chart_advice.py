import pytest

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
