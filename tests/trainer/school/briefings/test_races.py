"""Two processes, or two taps, at once."""

import pytest

from tests.races import on_postgresql, overlap
from tests.trainer.school.briefings.dealers import SIX_TO_FIVE, owed_by
from tests.trainer.school.coursework import PAYOUTS, answer
from trainer.drills.answers import Reply
from trainer.school.briefings import taking
from trainer.school.briefings.adopting import adopt_what_is_due
from trainer.school.models import Briefing, JournalEntry

pytestmark = [on_postgresql, pytest.mark.django_db(transaction=True)]


def test_two_servers_adopt_once(manager, enrolment, school_class, wait):
    answer(enrolment, PAYOUTS)
    manager.schedule(1, **SIX_TO_FIVE)
    wait(days=1)
    assert overlap(adopt_what_is_due, adopt_what_is_due) == (None, None)
    assert owed_by(enrolment) == [(1, 2, True)] and school_class.assignments.count() == 1
    assert JournalEntry.objects.filter(action="adopted").count() == 1


def test_two_taps_begin_one_attempt_and_give_one_answer(manager, enrolment):
    manager.adopt(**SIX_TO_FIVE)
    briefing = Briefing.objects.get()
    assert overlap(*[lambda: taking.start(briefing, 1)] * 2) == (None, None)
    first, again = (taking.open_question(briefing) for _ in range(2))
    assert overlap(
        lambda: taking.answer(first, Reply(first.key)), lambda: taking.answer(again, Reply("0"))
    ) == (None, None)
    assert briefing.attempts.get().right == 1 and taking.open_question(briefing).number == 2
