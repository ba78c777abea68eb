"""A house's own calls and bet step, wherever a player reads them."""

from django.utils import translation

from tables.blackjack.house.house_rules import CALLS
from tables.models import Round
from tables.wording.calls import STOCK_CALLS, house_call
from tables.wording.rules import house_lines
from tests.fixtures import house_with
from tests.pages import text_of
from tests.tables.guide import reading
from tests.tables.history.rounds import HISTORY

REWORDED = {
    "place_your_bets": "<b>Ante</b> 100%",
    "no_more_bets": "Hands off",
    "dealer_busts": "Oh",
}
ESCAPED = "&lt;b&gt;Ante&lt;/b&gt; 100%"


def test_every_call_has_stock_words():
    assert tuple(STOCK_CALLS) == CALLS


def test_only_stock_words_have_a_gloss():
    with translation.override("ja"):
        assert house_call("no_more_bets", REWORDED).gloss == ""
        assert "ベッツ" in house_call("no_more_bets", {"no_more_bets": "No more bets"}).gloss


def test_the_table_and_its_history_use_the_calls_and_no_currency(make_table, stack, player, alice):
    table = make_table(calls=REWORDED, currency="₪")
    stack(table, "TS 6D TH TC 9S")
    seated = player(alice, table)
    seated.sit(1)
    assert f"<q>{ESCAPED}</q>" in seated.frame
    seated.bet("10")
    seated.choose("stand")
    assert "₪" not in seated.frame

    url = f"{HISTORY}{Round.objects.filter(results__isnull=False).get().pk}/"
    story = seated.client.get(url).text
    assert "Dealer: “Hands off”" in text_of(story)
    assert "Dealer: 25, bust. “Oh”" in text_of(story)
    assert "<q>Oh</q>" in seated.client.get(url, {"step": 999}).text
    assert "No more bets" not in story


def test_the_guide_uses_the_calls():
    chapter = reading.chapters_of(house_with(calls=REWORDED))["round"]
    assert f"<q>{ESCAPED}</q>" in chapter
    assert '<q lang="en">No blackjack</q>' in chapter


def test_the_step_is_told_where_it_is_more_than_a_chip():
    assert house_lines(house_with(bet_step=5))["bet_step"] == "Bets in multiples of 5"
    assert "bet_step" not in house_lines(house_with())
    assert "must be a multiple of" not in reading.guide_text(house_with())


def test_the_guide_rounds_only_a_bet_on_the_step():
    guide = reading.guide_text(house_with(bet_step="2.5"))
    assert "Your bet must be a multiple of 2.50." in guide
    assert "A blackjack on a bet of 7.50 comes to" in guide
    assert "comes to between" not in reading.guide_text(house_with(bet_step=1))
