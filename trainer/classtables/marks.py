"""The grading as the instructor reads it: each trainee's accuracy, and each mistake in words."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, QuerySet
from django.utils.translation import pgettext_lazy

from tables.live.played import Played
from tables.live.recovery.damage import replays
from tables.live.signals import Ending
from tables.models import RoundResult
from tables.models import Table as LiveTable
from trainer.dealing.mistakes import MistakeClass
from trainer.seat.mistake_words import CLASS_TITLES, MistakeWords, mistake_words
from trainer.seat.moves import Move
from trainer.seat.position import Position
from trainer.seat.stored_moves import read_wrong
from trainer.shifts.debrief.summary import percent_of

from .attendance import gone_from, seated_at
from .models import ClassTable, DealtRound, Mistake
from .teams import instructors_at

MOST_MISTAKES_SHOWN = 100
_REASONS = {
    Ending.STALLED: pgettext_lazy("why a round was taken over", "out of time"),
    Ending.LEFT: pgettext_lazy("why a round was taken over", "left"),
    Ending.RELIEVED: pgettext_lazy("why a round was taken over", "relieved by you"),
}


class Guest(NamedTuple):
    """`faults` counts mistakes by the title of their class. `percent` is None until they deal.

    `finished` counts the rounds that they dealt to the end, and `taken_over` the others by reason.
    """

    user_id: int
    name: str
    is_dealer: bool
    is_next: bool
    right: int
    faults: list[tuple[str, int]]
    percent: int | None
    finished: int
    taken_over: list[tuple[str, int]]
    is_seated: bool
    has_left: bool


class Told(NamedTuple):
    """`round` counts this table's rounds from 1."""

    number: int
    name: str
    round: int
    made_at: datetime
    fault: str
    words: MistakeWords


def guests_of(class_table: ClassTable, table: LiveTable) -> list[Guest]:
    """The instructor is left out."""
    right = dict(class_table.stints.values_list("user_id", "right"))
    faults: dict[int, Counter[str]] = defaultdict(Counter)
    counted = _mistakes(class_table).values_list("stint__user_id", "fault").annotate(n=Count("pk"))
    for user_id, fault, count in counted:
        faults[user_id][fault] = count
    dealt = DealtRound.objects.filter(stint__class_table=class_table)
    endings = Counter(dealt.values_list("stint__user_id", "ending"))
    seated, gone = seated_at(table), gone_from(table)
    instructors = instructors_at(class_table)
    joined = LiveTable.guests.through.objects.filter(table_id=table.pk).order_by("user__sort_key")
    return [
        Guest(
            user_id,
            name,
            is_dealer=user_id == table.dealer_id,
            is_next=user_id == table.next_dealer_id,
            right=right.get(user_id, 0),
            faults=[
                (str(CLASS_TITLES[f]), faults[user_id][f])
                for f in MistakeClass
                if faults[user_id][f]
            ],
            percent=percent_of(right.get(user_id, 0), faults[user_id].total()),
            finished=endings[user_id, Ending.FINISHED],
            taken_over=[
                (str(reason), endings[user_id, ending])
                for ending, reason in _REASONS.items()
                if endings[user_id, ending]
            ],
            is_seated=user_id in seated,
            has_left=user_id in gone,
        )
        for user_id, name in joined.values_list("user_id", "user__display_name")
        if user_id not in instructors
    ]


def mistakes_in_words(class_table: ClassTable, after: int = 0) -> Iterator[Told]:
    """The newest first, of those numbered above `after`."""
    newest = _mistakes(class_table).filter(pk__gt=after).order_by("-pk")
    played: Played | None = None
    related = newest.select_related("stint__user", "round__shoe", "round__rules")
    mistakes = related[:MOST_MISTAKES_SHOWN]
    # A round that was called off before any bet is no round to the class.
    played_here = RoundResult.objects.filter(round__table_id=class_table.pk)
    rounds = sorted(set(played_here.values_list("round_id", flat=True))) if mistakes else []
    for mistake in mistakes:
        if played is None or played.stored.pk != mistake.round_id:
            # The mistake still counts, but without its round it cannot be put into words.
            if not replays(mistake.round):
                continue
            played = Played.replay(mistake.round)
        if mistake.at > len(played.round.log):
            continue
        house = played.stored.rules.house
        round = played.round_at(mistake.at)
        position = Position(house, round, are_bets_checked=mistake.were_bets_checked)
        wrong = read_wrong(position, Move.from_json(house, mistake.move), mistake.verdict)
        words = mistake_words(position, wrong)
        name, number = mistake.stint.user.display_name, bisect_left(rounds, mistake.round_id) + 1
        yield Told(mistake.pk, name, number, mistake.made_at, mistake.fault, words)


def _mistakes(class_table: ClassTable) -> QuerySet[Mistake]:
    return Mistake.objects.filter(stint__class_table=class_table)
