"""Whoever starts an exam leaves the live tables, so that nobody there waits for them."""

from contextlib import suppress

from django.db.models import Q

from tables.live import service
from tables.live.recovery.safe_reading import snapshot_of
from tables.live.refusals import RefusalError
from tables.live.sockets.broadcast import check_sockets_of
from tables.models import Backer, Seat, Table


def _tables_of(user_id: int) -> list[Table]:
    seated = Seat.objects.filter(user_id=user_id).values("table_id")
    backing = Backer.objects.filter(user_id=user_id).values("table_id")
    is_dealing = Q(dealer_id=user_id) | Q(next_dealer_id=user_id)
    is_there = Q(pk__in=seated) | Q(pk__in=backing) | is_dealing
    return [table for table in Table.objects.filter(is_there) if not table.is_out_of_play]


def rounds_in_play(user_id: int) -> list[str]:
    """The names of the tables where they hold or deal a hand just now."""
    names = []
    for table in _tables_of(user_id):
        seen = snapshot_of(table.pk)
        if (
            seen.dealt
            and not seen.is_betting
            and user_id in (seen.dealer, *seen.dealt.bettors.values())
        ):
            names.append(table.name)
    return names


def leave_tables(user_id: int) -> None:
    check_sockets_of(user_id)
    for table in _tables_of(user_id):
        # The table may have gone out of play meanwhile.
        with suppress(RefusalError):
            service.leave(table.pk, user_id)
