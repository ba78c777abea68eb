from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from tests.trainer.seat.plans import move
from tests.trainer.shifts.dealers import (
    Dealer,
    mistakes_made,
    moves_made,
    numbered,
    one_spot,
    right_moves,
    start_shift,
    turns,
)
from trainer.seat.dealing import Mode
from trainer.shifts import service
from trainer.shifts.inputs import MOST_IN_A_BATCH

BURN = numbered([move("burn")])[0]


@pytest.fixture
def seated(monkeypatch, alice, sign_in):
    def seated(**options):
        return Dealer(sign_in(alice), start_shift(monkeypatch, alice, one_spot(), **options))

    return seated


def test_a_batch_is_applied_in_the_order_of_its_numbers(seated):
    dealer = seated()
    moves = right_moves(dealer.shift)[:6]
    assert dealer.send(numbered(moves)[::-1])["sequence"] == 6
    assert moves_made(dealer.shift) == moves


def test_nothing_after_a_gap_is_applied_until_it_is_filled(seated):
    dealer = seated()
    moves = right_moves(dealer.shift)[:5]
    inputs = numbered(moves)
    assert dealer.send(inputs[:2] + inputs[3:])["sequence"] == 2
    assert dealer.send(inputs[2:])["sequence"] == 5
    assert moves_made(dealer.shift) == moves


def test_an_input_that_is_sent_again_is_applied_once(seated):
    dealer = seated()
    moves = right_moves(dealer.shift)[:5]
    inputs = numbered(moves)
    dealer.send(inputs[:3] * 2)
    dealer.send(inputs[:3])
    assert dealer.send(inputs)["sequence"] == 5
    assert moves_made(dealer.shift) == moves


def test_a_screen_that_was_overtaken_makes_no_move(seated):
    dealer = seated()
    moves = right_moves(dealer.shift)[:2]
    assert not dealer.send(numbered(moves), "?after=0")["isStale"]
    answer = dealer.send(numbered([move("burn")] * 4), "?after=0")
    assert (answer["isStale"], answer["sequence"]) == (True, 2)
    assert moves_made(dealer.shift) == moves


@pytest.mark.django_db(transaction=True)
def test_simultaneous_batches_are_applied_once(seated, alice, sign_in):
    shift = seated(rounds=2).shift
    moves = right_moves(shift)
    dealers, together = [Dealer(sign_in(alice), shift) for _ in range(4)], Barrier(4)

    def send(dealer):
        together.wait(20)
        try:
            return dealer.send(numbered(moves))["sequence"]
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(send, dealers)) == [len(moves)] * 4
    assert moves_made(shift) == moves
    assert shift.rounds.count() == 2


def test_a_batch_runs_on_into_the_next_round_and_stops_at_the_end(seated):
    dealer = seated(rounds=2)
    moves = right_moves(dealer.shift)
    answer = dealer.make(*moves, moves[0])
    assert "Round 2 of 2" in answer["html"]
    assert not answer["goTo"]
    assert dealer.make(*moves[1:], move("burn"))["goTo"] == dealer.url("debrief")
    assert dealer.make(move("burn"))["goTo"] == dealer.url("debrief")
    assert moves_made(dealer.shift) == moves * 2
    assert not mistakes_made(dealer.shift)
    assert dealer.page().url == dealer.url("debrief")


def test_a_shift_can_be_ended_early_and_only_once(seated):
    dealer = seated()
    dealer.make(*right_moves(dealer.shift)[:3])
    assert dealer.client.get(dealer.url("shift_end")).status_code == 405
    ends = []
    for _ in range(2):
        assert dealer.client.post(dealer.url("shift_end")).url == dealer.url("debrief")
        dealer.make(move("burn"))
        ends.append(dealer.shift.ended_at)
    assert ends[0] == ends[1] is not None
    assert len(moves_made(dealer.shift)) == 3


def test_a_long_batch_is_cut_short_and_an_endless_round_ends_the_shift(seated, monkeypatch):
    monkeypatch.setattr(service, "MOST_INPUTS_IN_A_ROUND", MOST_IN_A_BATCH + 1)
    dealer = seated()
    inputs = numbered([move("burn")] * (MOST_IN_A_BATCH + 5))
    assert dealer.send(inputs)["sequence"] == MOST_IN_A_BATCH
    assert dealer.send(inputs[MOST_IN_A_BATCH:])["goTo"]


def test_only_its_own_dealer_can_touch_a_shift(seated, bob, instructor, sign_in):
    shift = seated().shift
    for client, status in [(sign_in(bob), 404), (sign_in(instructor), 404), (Client(), 302)]:
        other = Dealer(client, shift)
        assert other.page().status_code == status
        assert other.post({"inputs": [BURN]}).status_code == status
        assert client.post(other.url("shift_end")).status_code == status
    shift.refresh_from_db()
    assert (shift.sequence, shift.ended_at) == (0, None)


def test_a_batch_with_anything_unreadable_is_refused_whole(seated):
    dealer = seated()
    paying = {"verb": "pay", "place": "1:0"}
    bad_moves = [
        *(None, [], "burn", {"verb": "juggle"}, {"verb": "deal"}, {"verb": "call", "words": "hi"}),
        *({"verb": "deal", "place": place} for place in ("8:0", "1:4", ["1:0"])),
        *({"verb": "announce", "place": "1:0", "words": words} for words in ("", "7/", 17)),
        *({**paying, "chips": chips} for chips in (5, "5", [5], [{"chip": "7", "count": 1}])),
        *({**paying, "chips": [{"chip": "5", "count": n}]} for n in (0, -1, 1.5, "1", 10**13)),
    ]
    bad_inputs = [
        *({"move": bad} for bad in bad_moves),
        *({"sequence": number} for number in ("2", 2.0, True, -1, 2**31)),
        *({"milliseconds": count} for count in (None, -1, 0.5)),
        {"device": "foot"},
    ]
    bodies = [
        *(b"{", b"\xff", b"[]", b"null", b"{}", b'{"inputs": 1}', b'{"inputs": "a"}', b"[" * 10**5),
        *({"inputs": [BURN, {**BURN, "sequence": 2, **bad}]} for bad in bad_inputs),
    ]
    assert [body for body in bodies if dealer.post(body).status_code != 400] == []
    assert not moves_made(dealer.shift)


@pytest.mark.parametrize(
    ("mode", "claimed", "counted"),
    [
        (Mode.PRACTICE, (1_000, 3_000), (1_000, 3_000)),
        (Mode.PRACTICE, (100_000, 300_000), (15_000, 45_000)),
        (Mode.AUDITION, (1_000, 3_000), (15_000, 45_000)),
        (Mode.AUDITION, (0, 0), (30_000, 30_000)),
    ],
)
def test_only_a_pause_makes_a_minute_count_for_less(seated, monkeypatch, mode, claimed, counted):
    dealer = seated(mode=mode)
    inputs = numbered(right_moves(dealer.shift)[:2])
    later = dealer.shift.heard_at + timedelta(minutes=1)
    monkeypatch.setattr(timezone, "now", lambda: later)
    # Asking for a frame does not restart the clock.
    dealer.send([])
    dealer.send([{**each, "milliseconds": n} for each, n in zip(inputs, claimed, strict=True)])
    assert [turn.milliseconds for turn in turns(dealer.shift)] == pytest.approx(counted, abs=10)
