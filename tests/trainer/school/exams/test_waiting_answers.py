"""A real server, on which an answer waits behind another write."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from unittest.mock import Mock

import httpx
import pytest
from django.utils import timezone

from tables.lib.storage import writing
from tests.processes import PATIENCE
from tests.waiting import until
from trainer.course import arrivals
from trainer.school.exams import finishing
from trainer.school.exams.views import trainee
from trainer.school.models import Sitting


@pytest.fixture
def post(server, candidate):
    token = "t" * 32
    cookies = {"sessionid": candidate.client.cookies["sessionid"].value, "csrftoken": token}
    options = {"cookies": cookies, "timeout": PATIENCE, "trust_env": False}
    return lambda path, data: httpx.post(
        server + path, data=data, headers={"X-CSRFToken": token}, **options
    )


@pytest.fixture
def held(monkeypatch):
    """The first event tells that an answer is waiting, and the second lets it go on."""
    is_waiting, may_go_on, answer = threading.Event(), threading.Event(), trainee.answer

    def wait_first(*arguments):
        is_waiting.set()
        may_go_on.wait(PATIENCE)
        return answer(*arguments)

    monkeypatch.setattr(trainee, "answer", wait_first)
    yield is_waiting, may_go_on
    may_go_on.set()


def test_nothing_finishes_a_sitting_ahead_of_its_answer(candidate, exam, post, held, monkeypatch):
    monkeypatch.setattr(finishing, "WAIT_FOR_OTHER_PROCESSES", timedelta())
    blocking = Mock(wraps=arrivals._changed.wait)
    monkeypatch.setattr(arrivals._changed, "wait", blocking)
    is_waiting, may_go_on = held
    candidate.start(exam)
    with ThreadPoolExecutor(2) as threads:
        answering = threads.submit(post, candidate.url(), candidate.reply())
        assert is_waiting.wait(PATIENCE)
        with writing():
            Sitting.objects.update(deadline=timezone.now())
        finishing.finish_overdue(Sitting.objects.all())
        handing_in = threads.submit(post, candidate.url("sitting_hand_in"), {})
        until(lambda: blocking.called or handing_in.done())
        may_go_on.set()
        assert answering.result().status_code == handing_in.result().status_code == 302
    sitting = candidate.sitting
    assert sitting.result["right"] == 1
    assert sitting.questions.first().answered_at < sitting.deadline
