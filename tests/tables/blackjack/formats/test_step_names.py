from typing import get_args

import pytest

from tables.blackjack import steps
from tables.blackjack.formats.step_names import NAMES, read_step, write_step
from tables.blackjack.moves import ActionChoice, Offer


def test_every_step_has_a_name_of_its_own():
    kinds = {*get_args(steps.Step), steps.Pay, steps.Take, steps.Return} - {steps.Settlement}
    assert kinds <= set(NAMES)
    assert len(set(NAMES.values())) == len(NAMES)


@pytest.mark.parametrize(
    ("step", "stored"),
    [
        (steps.Peek(), {"step": "Peek"}),
        (steps.OpenOffer(Offer.INSURANCE), {"step": "OpenOffer", "offer": "insurance"}),
        (ActionChoice(3, 1, {}), {"step": "ActionChoice", "spot": 3, "hand": 1}),
    ],
)
def test_a_questions_option_is_stored_as_it_always_was(step, stored):
    assert (write_step(step), read_step(stored)) == (stored, step)
