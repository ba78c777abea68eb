"""Stored rounds as the lines that `cutcard replay` reads."""

import json
from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables.blackjack.formats.transcript import transcribe
from tables.blackjack.formats.written import result_of
from tables.live.played import Played
from tables.live.recovery.damage import finished_replay
from tables.models import Round
from tables.wording.sentences import list_text

from .results import batches_of


def written_rounds_of(user_id: int) -> Iterator[str]:
    """Without those that have no written form."""
    for batch in batches_of(user_id):
        yield "".join(written_line(each.round, user_id) for each in batch)


def written_line(stored: Round, user_id: int) -> str:
    """Empty for a round that is void, was interrupted or no longer replays."""
    if stored.status != Round.Status.SETTLED or (played := finished_replay(stored)) is None:
        return ""
    written = {
        "name": _name(played, user_id),
        **transcribe(played.round),
        "expect": result_of(played.round),
    }
    return json.dumps(written, ensure_ascii=False) + "\n"


def _name(played: Played, user_id: int) -> str:
    """The written form has no empty spots or places, so these are counted in dealing order."""
    own = [
        _("%(spot)s (backer %(backer)s)") % {"spot": n, "backer": behind} if behind else str(n)
        for n, spot in enumerate(played.round.spots, 1)
        for behind, bettor in enumerate(spot.bettors)
        if played.bettors[spot.number, bettor.number] == user_id
    ]
    params = {"number": played.stored.pk, "table": played.stored.table, "spots": list_text(own)}
    if not own:
        return _("Round %(number)s at %(table)s") % params
    name = ngettext(
        "Round %(number)s at %(table)s: you played spot %(spots)s",
        "Round %(number)s at %(table)s: you played spots %(spots)s",
        len(own),
    )
    return name % params
