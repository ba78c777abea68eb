from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone


@pytest.fixture
def days_pass():
    """Unlike `wait`, it moves the times that rows are given by default."""
    with time_machine.travel(timezone.now()) as clock:
        yield lambda days: clock.shift(timedelta(days))
