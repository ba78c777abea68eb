import json
from contextlib import ExitStack

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.utils import timezone
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tables.houserules.versions import create_rule_set
from tables.lib import plain_sql
from tables.live.sockets.viewers import TOO_MANY_SOCKETS
from tests.fixtures import class_under
from tests.processes import PATIENCE
from tests.trainer.school.overview.classes import sit
from tests.trainer.seat.plans import move
from tests.trainer.shifts.dealers import (
    HOUSE,
    Dealer,
    moves_made,
    numbered,
    one_spot,
    right_moves,
    seven_spots,
    start_shift,
)
from trainer.school.models import Enrolment
from trainer.seat.dealing import Mode
from trainer.shifts.seat_socket import POST_IT


class Line:
    """As static/trainer/seat/line.js."""

    def __init__(self, socket):
        self.socket, self.lines, self.size = socket, [], 0

    def send(self, inputs, after=None):
        self.socket.send(json.dumps({"inputs": inputs, "after": after}))
        while not (text := self.socket.recv(PATIENCE)):
            pass
        answer, self.size = json.loads(text), len(text)
        sent = answer.pop("lines")
        self.lines = [self.lines[each] if type(each) is int else each for each in sent]
        return answer | {"html": "\n".join(self.lines)}

    def refusal_of(self, inputs):
        with pytest.raises(ConnectionClosed) as closed:
            self.send(inputs)
        return closed.value.rcvd.code


@pytest.fixture
def line_to(server):
    with ExitStack() as stack:

        def line_to(shift, client=None):
            session = client.cookies["sessionid"].value if client else ""
            opened = connect(
                f"ws{server.removeprefix('http')}/trainer/shifts/{shift.pk}/socket/",
                origin=server,
                additional_headers={"Cookie": f"sessionid={session}"},
                proxy=None,
            )
            return Line(stack.enter_context(opened))

        yield line_to


@pytest.fixture
def seated(line_to, monkeypatch, alice, sign_in):
    def seated(plan, mode=Mode.GUIDED):
        dealer = Dealer(sign_in(alice), start_shift(monkeypatch, alice, plan, mode))
        return dealer, line_to(dealer.shift, dealer.client)

    return seated


@pytest.fixture
def enrolment(server, alice, instructor):
    taught = class_under(create_rule_set("Class", HOUSE), instructor)
    return Enrolment.objects.create(school_class=taught, user=alice)


def spaced(answer):
    return answer | {"html": answer["html"].split()}


def test_it_answers_as_a_post_does_but_sends_only_what_has_changed(seated, alice):
    dealer, line = seated(seven_spots())
    assert f'data-socket="{dealer.url("shift")}socket/"' in dealer.page().text
    moves = right_moves(dealer.shift)
    inputs = numbered(moves)
    assert spaced(line.send(inputs[:10], after=0)) == spaced(dealer.send([]))
    whole = line.size
    assert spaced(line.send(inputs[10:11], after=10)) == spaced(dealer.send([]))
    assert line.size < whole / 3

    alice.language = "ja"
    alice.save()
    assert "スポット" in line.send([])["html"]
    dealer.send(inputs[11:-1])
    stale = line.send(numbered([move("burn")] * 2, len(moves) - 1), after=11)
    assert (stale["isStale"], stale["sequence"]) == (True, len(moves) - 1)
    assert line.send(inputs[-3:])["goTo"] == dealer.url("debrief")
    assert moves_made(dealer.shift) == moves


def test_whoever_could_not_post_is_cut_off_at_their_next_input(seated, alice, enrolment):
    def changed(**fields):
        return lambda client: type(alice).objects.filter(pk=alice.pk).update(**fields)

    for change in (
        lambda client: client.logout(),
        lambda client: Session.objects.update(expire_date=timezone.now()),
        changed(is_active=False),
        changed(password="another"),
        lambda client: sit(enrolment),
    ):
        alice.save()
        dealer, line = seated(one_spot())
        first, second = numbered(right_moves(dealer.shift)[:2])
        assert line.send([first])["sequence"] == 1
        change(dealer.client)
        assert line.refusal_of([second]) == POST_IT
        assert len(moves_made(dealer.shift)) == 1


def test_only_its_own_dealer_gets_one_and_not_in_an_exam(
    seated, line_to, sign_in, bob, enrolment, settings
):
    dealer, line = seated(one_spot(), Mode.AUDITION)
    line.send([])
    settings.SOCKETS_PER_USER = 1
    assert line_to(dealer.shift, dealer.client).refusal_of([]) == TOO_MANY_SOCKETS
    for stranger in (None, sign_in(bob), sign_in(enrolment.school_class.instructor)):
        with pytest.raises(InvalidStatus):
            line_to(dealer.shift, stranger)
    sit(enrolment, shift=dealer.shift)
    assert "data-socket" not in dealer.page().text
    with pytest.raises(InvalidStatus):
        line_to(dealer.shift, dealer.client)


def test_what_cannot_be_read_or_stored_is_left_to_a_post(seated, line_to, monkeypatch):
    dealer, line = seated(one_spot())
    moves = right_moves(dealer.shift)[:2]
    first, second = numbered(moves)
    assert line.refusal_of([first, second | {"device": "foot"}]) == POST_IT
    save = plain_sql.save

    def failing(row, *names):
        save(row, *names)
        if "sequence" in names:
            raise OperationalError("database or disk is full")

    with monkeypatch.context() as full:
        full.setattr(plain_sql, "save", failing)
        assert line_to(dealer.shift, dealer.client).refusal_of([first]) == POST_IT
    assert not moves_made(dealer.shift)
    assert dealer.send([first, second])["sequence"] == 2
    assert moves_made(dealer.shift) == moves
