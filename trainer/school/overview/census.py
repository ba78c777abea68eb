"""Which members of a class are ready, behind or sitting, without judging them all at each look.

A process remembers its verdict on each member, and uses it only while their stamp is the same.
"""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import Count
from django.utils import timezone

from tables.houserules.models import UnreadableRulesError

from ..finding import narrowed
from ..models import Enrolment, SchoolClass
from .board import IDLE_DAYS, Board, Row, running_in
from .stamps import ClassStamp, Stamp, stamp_of_class, stamps_of_members

ROWS_A_PAGE = 50
# A class with more members is judged before anyone asks, since that takes a second or more.
MOST_JUDGED_ON_DEMAND = 500
_JUDGED_AT_ONCE = 1000


class _Verdict(NamedTuple):
    stamp: Stamp
    is_ready: bool
    is_behind: bool
    is_idle: bool


class _Memory(NamedTuple):
    stamp: ClassStamp | None
    verdicts: dict[int, _Verdict]


@dataclass
class _Slot:
    """Its memory is replaced whole and never changed, since several threads may be reading it."""

    memory: _Memory = field(default_factory=lambda: _Memory(None, {}))


@lru_cache(maxsize=256)
def _slot_of(class_id: int, join_token: str) -> _Slot:
    """The token tells a class from one with the same id in another database."""
    return _Slot()


class Census:
    """For one request. Stamps are read before anyone is judged, so a change is never missed."""

    def __init__(self, school_class: SchoolClass) -> None:
        self.school_class, self.board = school_class, Board(school_class)
        self._slot = _slot_of(school_class.pk, school_class.join_token)
        self._stamp = stamp_of_class(school_class, self.board.heat)
        self._members = stamps_of_members(school_class)
        self._rows: dict[int, Row] = {}
        stamp, verdicts = self._slot.memory
        self._verdicts = {
            pk: verdict
            for pk, verdict in (verdicts.items() if stamp == self._stamp else ())
            if verdict.stamp == self._members.get(pk)
        }
        for pk in self._back_in_the_seat():
            del self._verdicts[pk]

    def _back_in_the_seat(self) -> list[int]:
        """A move in a shift changes no stamp, and matters only for someone who was idle."""
        idle = [pk for pk, verdict in self._verdicts.items() if verdict.is_idle]
        since = datetime.combine(timezone.localdate() - timedelta(IDLE_DAYS - 1), time())
        dealt = Enrolment.objects.filter(pk__in=idle).alias(dealt_at=self.board.last_dealt)
        lately = dealt.filter(dealt_at__gte=timezone.make_aware(since))
        return list(lately.values_list("pk", flat=True))

    def _judge(self, shown: Collection[int] = ()) -> None:
        """Those with no verdict, and those who are to be `shown` whether or not they have one."""
        wanted = (self._members.keys() - self._verdicts.keys()) | (set(shown) - self._rows.keys())
        listed = sorted(wanted)
        for start in range(0, len(listed), _JUDGED_AT_ONCE):
            some = Enrolment.objects.filter(pk__in=listed[start : start + _JUDGED_AT_ONCE])
            for row in self.board.rows_of(some):
                pk, is_ready = row.enrolment.pk, row.readiness.is_ready
                verdict = _Verdict(self._members[pk], is_ready, row.is_behind, bool(row.idle_days))
                self._rows[pk], self._verdicts[pk] = row, verdict
        if wanted:
            self._slot.memory = _Memory(self._stamp, dict(self._verdicts))

    @cached_property
    def _sitting(self) -> set[int]:
        return set(running_in(self.school_class).values_list("enrolment", flat=True))

    def _group(self, name: str) -> list[int]:
        """In the order of the roll, as far as the verdicts go."""
        verdicts = self._verdicts.items()
        match name:
            case "ready":
                within = {pk for pk, verdict in verdicts if verdict.is_ready}
            case "unready":
                within = {pk for pk, verdict in verdicts if not verdict.is_ready}
            case "behind":
                within = {pk for pk, verdict in verdicts if verdict.is_behind}
            case "sitting":
                within = self._sitting
            case _:
                return list(self._members)
        return [pk for pk in self._members if pk in within]

    def counts(self) -> dict[str, int]:
        """By the name that `?show=` takes."""
        self._judge()
        ready = sum(verdict.is_ready for verdict in self._verdicts.values())
        return {
            "all": len(self._members),
            "ready": ready,
            "unready": len(self._members) - ready,
            "behind": sum(verdict.is_behind for verdict in self._verdicts.values()),
            "sitting": len(self._sitting & self._members.keys()),
        }

    def page(self, group: str, sought: str, number: str | None) -> tuple[Page[int], list[Row]]:
        """Its rows are always judged anew."""
        found: Collection[int] = self._members
        if sought:
            found = set(narrowed(self.school_class.members, sought).values_list("pk", flat=True))
        # Judging may move someone into the group or out of it, and so bring others onto the page.
        while True:
            listed = [pk for pk in self._group(group) if pk in found]
            page = Paginator(listed, ROWS_A_PAGE).get_page(number)
            if len(self._verdicts) == len(self._members) and self._rows.keys() >= set(page):
                return page, [self._rows[pk] for pk in page]
            self._judge(list(page))


def counts_of(school_class: SchoolClass) -> dict[str, int]:
    """Of "all", "ready", "unready", "behind" and "sitting". `?show=` takes the same names."""
    return Census(school_class).counts()


def judge_large_classes() -> None:
    """A chore. Each day voids every verdict, and the first to look would have to wait."""
    members = Enrolment.objects.filter(left_at=None, school_class__is_archived=False)
    sizes = members.values("school_class").annotate(size=Count("pk"))
    large = sizes.filter(size__gt=MOST_JUDGED_ON_DEMAND).values("school_class")
    for each in SchoolClass.objects.filter(pk__in=large):
        stamp = _slot_of(each.pk, each.join_token).memory.stamp
        if stamp is None or stamp.day != timezone.localdate().isoformat():
            with suppress(UnreadableRulesError):
                counts_of(each)
