"""What a table tells those who keep a record of its people."""

from enum import StrEnum, auto

from django.dispatch import Signal


class Ending(StrEnum):
    """How a person's dealing of a round came to its end."""

    FINISHED = auto()
    STALLED = auto()
    LEFT = auto()
    RELIEVED = auto()


# With `table_id`, `user_id`, `round_id` and `ending`, inside the transaction of the change.
dealing_ended = Signal()
# Each with `table_id` and `user_id`, at private tables only.
guest_came = Signal()
guest_left = Signal()
# With `user_ids`. A receiver returns those of them who may not watch a table just now.
finding_the_barred = Signal()
