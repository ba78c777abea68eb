"""Reading a table for a screen, which may be the first to find that it is damaged."""

from ..snapshot import Snapshot
from . import breakdown
from .damage import is_transient


def snapshot_of(table_id: int) -> Snapshot:
    try:
        return Snapshot.read(table_id)
    except Exception as error:
        if is_transient(error):
            raise
        breakdown.check(table_id)
    # Whether this call or another took it out of play, it can now be shown.
    return Snapshot.read(table_id)
