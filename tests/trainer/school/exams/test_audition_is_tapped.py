"""An exam's audition has no microphone, and takes nothing that comes of one."""

import pytest

from tests.trainer.school.exams.candidates import set_exam
from tests.trainer.shifts.dealers import numbered, right_moves
from trainer.school.exams.terms import Audition, Section

pytestmark = pytest.mark.usefixtures("without_a_chart")


def test_speech_is_neither_offered_nor_taken(candidate, school_class):
    candidate.start(set_exam(school_class, (Section("hand-total", 1, 1),), Audition(1, 1, 0)))
    candidate.answer(True)
    dealer = candidate.take_the_seat()
    page = dealer.page().text
    assert 'id="microphone"' not in page and "seat/voice.js" not in page

    [tapped] = numbered(right_moves(dealer.shift)[:1])
    for changes in (
        {"move": {"verb": "say", "words": "17"}},
        {"move": {"verb": "call", "words": "place_your_bets", "spoken": True}},
        {"move": {"verb": "misheard"}},
        {"move": tapped["move"] | {"followsDoubt": True}},
        {"unheard": 1000},
    ):
        assert dealer.post({"inputs": [tapped | changes]}).status_code == 400
    assert dealer.send([tapped])["sequence"] == 1
