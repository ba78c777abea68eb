"""A frame is the whole moving part of a table's page: the felt, and one viewer's panel."""

from datetime import timedelta

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from tables.live.snapshot import Snapshot

from .felt import felt_of_table
from .narration import lines_of, notices
from .panel import panel_for


def _play(snapshot: Snapshot, since: int) -> SafeString:
    dealt = snapshot.dealt
    context = {
        "snapshot": snapshot,
        "felt": felt_of_table(snapshot, since),
        "since": since,
        "lines": lines_of(dealt, snapshot.names)[since:] if dealt else [],
        # The last round may have been dealt with other chips than the table has now.
        "other_chips": dealt and dealt.house.chips != snapshot.house.chips,
    }
    return render_to_string("tables/play.html", context)


def _notices(snapshot: Snapshot, user_id: int) -> SafeString:
    told = format_html_join(
        "", '<p class="notice">{}</p>', ((text,) for text in notices(snapshot, user_id))
    )
    return format_html('<div id="notices">{}</div>', told)


def _shoe(snapshot: Snapshot) -> SafeString:
    return render_to_string("tables/shoe.html", {"shoe": snapshot.shoe})


def _shared(snapshot: Snapshot) -> str:
    language = str(get_language())
    if language not in snapshot.rendered:
        since = snapshot.dealt.latest_from if snapshot.dealt else 0
        snapshot.rendered[language] = _play(snapshot, since) + _shoe(snapshot)
    return snapshot.rendered[language]


def _own(snapshot: Snapshot, user_id: int) -> SafeString:
    left = None
    if snapshot.deadline:
        left = max(0, (snapshot.deadline - timezone.now()) // timedelta(milliseconds=1))
    context = {"snapshot": snapshot, "panel": panel_for(snapshot, user_id), "left": left}
    return render_to_string("tables/panel.html", context)


def frame(snapshot: Snapshot, user_id: int) -> str:
    """With the latest steps, for the screen to play. The felt is rendered once per language."""
    if user_id == snapshot.dealer and not snapshot.is_in_last_deal(user_id):
        # The players' felt shows the totals and results that a dealer has to work out.
        # A new dealer still sees out the round that they played in.
        return format_html('<data id="state" data-version={} data-dealer></data>', snapshot.version)
    return _shared(snapshot) + _notices(snapshot, user_id) + _own(snapshot, user_id)


def still_parts(snapshot: Snapshot, user_id: int) -> dict[str, SafeString]:
    """For a page that is just opening, with nothing left to play."""
    return {
        "play": _play(snapshot, len(snapshot.dealt.view.log) if snapshot.dealt else 0),
        "notices": _notices(snapshot, user_id),
        "shoe": _shoe(snapshot),
        "own": _own(snapshot, user_id),
    }
