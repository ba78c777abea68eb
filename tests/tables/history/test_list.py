import html
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.lib.chart import MOST_TICKS, SIDE, Chart
from tables.models import Round
from tests.pages import text_of
from tests.players import run_out_the_clock
from tests.tables.history.rounds import HISTORY, call_off, repeat_last_round


def rows_in(page):
    return [text_of(row) for row in re.findall(r"<tr>(.*?)</tr>", page, re.DOTALL)[1:]]


def numbers_in(page):
    return [int(row.split()[1]) for row in rows_in(page)]


def link(page, rel):
    found = re.search(rf'rel="{rel}" href="([^"]*)"', page)
    return found and HISTORY + html.unescape(found[1])


def test_a_row_shows_the_players_own_part(player, alice, bob, make_table, stack):
    table = make_table("<b>Ours</b>")
    first, second = player(alice, table).sit(2), player(bob, table).sit(5)
    stack(table, "TS 5H 9H QD 6C 9C")
    first.bet("25")
    second.bet("7.5")
    first.choose("stand")
    run_out_the_clock(table)
    round = Round.objects.get()
    (hers,), (his,) = (rows_in(each.client.get(HISTORY).text) for each in (first, second))
    where = f"{round.ended_at:%Y-%m-%d %H:%M} UTC · <b>Ours</b>"
    assert hers == f"Round {round.pk} {where} 10♠ Q♦ Win 9♥ 9♣ 25 +25 1,025"
    assert his == f"Round {round.pk} Time ran out {where} 5♥ 6♣ Lose 9♥ 9♣ 7.50 −7.50 992.50"


def test_a_row_tells_of_insurance_apart_from_the_hand(seated, stack):
    stack(seated.table, "TS AH QD 7C")
    seated.bet("20")
    seated.choose("insurance", "stand")
    (row,) = rows_in(seated.client.get(HISTORY).text)
    assert row.endswith("10♠ Q♦ Win Insurance −10 A♥ 7♣ 30 +10 1,010")


def test_a_round_in_play_and_other_peoples_rounds_are_not_listed(won, seated, stack, sign_in, bob):
    stack(seated.table, "5S 9D 6D 8C")
    seated.bet("10")
    assert numbers_in(seated.client.get(HISTORY).text) == [won.pk]
    empty = text_of(sign_in(bob).get(HISTORY).text)
    assert "No rounds yet" in empty
    assert "Download" not in empty


def test_a_void_round_is_listed_without_its_hole_card(seated, stack):
    stack(seated.table, "5S 9D 6D 8C")
    seated.bet("10")
    call_off(seated.table)
    (row,) = rows_in(seated.client.get(HISTORY).text)
    assert row.endswith("5♠ 6♦ Void 9♦ 10 0 1,000")


def test_the_pages_lead_through_every_round_and_back(won, seated):
    repeat_last_round(44)
    pages = [seated.client.get(HISTORY).text]
    while older := link(pages[-1], "next"):
        pages.append(seated.client.get(older).text)
    listed = [numbers_in(page) for page in pages]
    assert [len(numbers) for numbers in listed] == [20, 20, 5]
    assert [n for numbers in listed for n in numbers] == list(range(won.pk + 44, won.pk - 1, -1))
    assert numbers_in(seated.client.get(link(pages[2], "prev")).text) == listed[1]
    assert link(pages[0], "prev") is None


def test_a_place_that_does_not_exist_gives_the_newest_page(won, seated):
    for query in ["before=x", "before=0", "after=" + "9" * 18, "after=" + "9" * 30]:
        assert numbers_in(seated.client.get(f"{HISTORY}?{query}").text) == [won.pk]


def test_a_long_history_takes_no_more_queries_and_no_more_points(won, seated):
    with CaptureQueriesContext(connection) as short:
        seated.client.get(HISTORY)
    expected = len(short)
    repeat_last_round(600)
    with CaptureQueriesContext(connection) as long:
        page = seated.client.get(HISTORY).text
    assert len(long) == expected
    assert all("LIMIT" in query["sql"] for query in long if "roundresult" in query["sql"])
    assert len(re.search(r'<polyline points="([^"]*)"', page)[1].split()) == 501
    assert "Your last 500 rounds Net result +12,500" in text_of(page)
    assert "from 3,525 to 16,025" in text_of(page)


def test_the_summary_and_the_chart_are_told_in_words(won, seated, stack):
    for cards, bet in [("TH 9D 7D 9S", "100"), ("TC 8D 8H KS", "5"), ("JC 7S JH JS", "7.5")]:
        stack(seated.table, cards)
        seated.bet(bet)
        seated.choose("stand")
    told = text_of(seated.client.get(HISTORY).text)
    assert (
        "4 rounds played Net result −67.50 Total staked 137.50 "
        "Rounds won 2 Rounds lost 1 Rounds that broke even 1"
    ) in told
    assert "from 1,000 to 932.50" in told
    assert "The highest was 1,025 and the lowest 925." in told


def test_the_line_is_drawn_against_its_ticks():
    chart = Chart.of_balances([1000_00, 1025_00, 925_00])
    assert chart.ticks == [(1050_00, 0), (1000_00, 333), (950_00, 667), (900_00, 1000)]
    assert chart.line == "0,333 500,167 1000,833"


@pytest.mark.parametrize("balances", [[0, 0], [500, 500], [1, 2], [50, 2**62], [99_950, 100_050]])
def test_a_few_ticks_enclose_any_balances(balances):
    top, *others, bottom = Chart.of_balances(balances).ticks
    assert 0 <= bottom.value <= min(balances) <= max(balances) <= top.value
    assert (top.y, bottom.y) == (0, SIDE)
    assert len(others) + 2 <= MOST_TICKS
