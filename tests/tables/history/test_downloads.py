import csv
import json
import zlib

import pytest
from asgiref.sync import async_to_sync
from django.test import RequestFactory
from django.utils import translation

from tables.lib.exports import streaming
from tables.models import Round, Table
from tests.pages import chunks_of
from tests.tables.history.rounds import HISTORY, call_off, download, repeat_last_round


def test_the_csv_has_a_byte_order_mark_quoted_text_and_bare_numbers(won, seated, stack):
    stack(seated.table, "TH 9D 6D 9S")
    seated.bet("15")
    seated.choose("surrender")
    first, second = (
        f'{round.pk},"{round.ended_at:%Y-%m-%d %H:%M:%S}","Test table"'
        for round in Round.objects.order_by("id")
    )
    assert download(seated.client, "rounds.csv").split("\r\n") == [
        '\ufeff"Round","Time (UTC)","Table","Your cards","Dealer’s cards","Outcome",'
        '"Stake","Result","Balance"',
        f'{first},"10♠ Q♦","9♥ 9♣","Win pays 1:1",25,25,1025',
        f'{second},"10♥ 6♦","9♦ 9♠","Surrender",15,-7.5,1017.5',
        "",
    ]


def test_a_typed_name_stays_text(won, seated):
    def cell(name):
        Table.objects.update(name=name)
        return list(csv.reader(download(seated.client, "rounds.csv").splitlines(True)))[1][2]

    for name in ["=1+1", "+1", "-1", "@SUM(1)", "＝1+1", " =1", "\t=1", "\r=1", "1-2", "true"]:
        assert cell(name) == f"'{name}"
    for name in ["さくらの卓", 'A",=1+1']:
        assert cell(name) == name


def test_written_rounds_name_the_players_spots_in_dealing_order(player, alice, bob, table, stack):
    hers, his = player(alice, table).sit(3, 7), player(bob, table).sit(5)
    stack(table, "TS TH TD 9H JS 7H JD 9C")
    hers.bet("25")
    his.bet("10")
    for each in (hers, his, hers):
        each.choose("stand")
    number = Round.objects.get().pk
    line = download(hers.client, "rounds.jsonl")
    assert json.loads(line)["name"] == f"Round {number} at Test table: you played spots 1, 3"
    assert json.loads(line)["cards"] == "TS TH TD 9H JS 7H JD 9C"
    assert "High Roller" not in line
    one = hers.client.get(f"{HISTORY}{number}/round.jsonl")
    assert one.text == line
    assert one["Content-Disposition"] == f'attachment; filename="cutcard-round-{number}.jsonl"'


def test_a_void_round_is_in_the_csv_but_has_no_written_form(won, seated, stack):
    stack(seated.table, "5S 9D 6D 8C")
    seated.bet("10")
    call_off(seated.table)
    assert download(seated.client, "rounds.csv").endswith('"5♠ 6♦","9♦","Void",10,0,1025\r\n')
    assert len(download(seated.client, "rounds.jsonl").splitlines()) == 1


@pytest.mark.parametrize(("name", "lines"), [("rounds.csv", 121), ("rounds.jsonl", 120)])
def test_a_long_download_is_one_gzip_file_made_in_batches(
    won, seated, django_assert_num_queries, name, lines
):
    repeat_last_round(119)
    response = seated.client.get(HISTORY + name, headers={"Accept-Encoding": "gzip"})
    with django_assert_num_queries(4):
        chunks = chunks_of(response)
    # Like a browser, this stops at the end of the first gzip file.
    text = zlib.decompressobj(wbits=31).decompress(b"".join(chunks)).decode()
    assert (response["Content-Encoding"], len(text.splitlines())) == ("gzip", lines)


def test_a_stream_is_made_as_it_is_read_in_the_language_of_its_request():
    made = []

    def texts():
        for _ in range(3):
            made.append(translation.get_language())
            yield "text"

    @async_to_sync
    async def first_chunk(response):
        return await anext(aiter(response))

    with translation.override("ja"):
        response = streaming.download(RequestFactory().get("/"), texts(), "some.txt", "text/plain")
    assert (first_chunk(response), made) == (b"text", ["ja"])


def test_outcomes_are_listed_in_the_order_of_the_hands(player, alice, table, stack):
    stack(table, "TS TH TD 9H JS 9D 6H 9C KH")
    seated = player(alice, table).sit(1, 2, 3)
    seated.bet("10")
    seated.choose("stand", "stand", "hit")
    row = list(csv.reader(download(seated.client, "rounds.csv").splitlines()))[1]
    assert row[3] == "10♠ J♠ / 10♥ 9♦ / 10♦ 6♥ K♥"
    assert row[5] == "Win pays 1:1 / Win pays 1:1 / Bust"
