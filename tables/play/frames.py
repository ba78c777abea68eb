"""A frame is the whole moving part of a table's page: the felt, and one viewer's panel."""

from datetime import timedelta
from functools import lru_cache
from html import escape

from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tables.blackjack.steps import CLOSE_BETS
from tables.felt.felt import felt_of_table
from tables.felt.felt_markup import felt_markup
from tables.felt.markup import chip_set
from tables.live.snapshot import ShownRound, Snapshot

from .narration import lines_of
from .notice_markup import notice_markup
from .panel import panel_for
from .panel_markup import panel_markup


def _play(snapshot: Snapshot, since: int) -> str:
    dealt, chips, both_sets = snapshot.dealt, snapshot.house.chips, ""
    # The last round may have been dealt with other chips than the table has now.
    if dealt and dealt.house.chips != chips:
        listed = escape(f"{chip_set(chips)} {chip_set(dealt.house.chips)}")
        both_sets = f' data-chip-set="{listed}"'
    return (
        f'<div id="play" class="play{" over" if snapshot.is_betting else ""}" '
        f'data-round="{dealt.number if dealt else ""}" data-since={since}{both_sets}>'
        f"{felt_markup(felt_of_table(snapshot, since))}"
        f"{_earlier(dealt, snapshot, since) if dealt else ''}"
        f'<ol class="steps" hidden>{_steps(dealt, snapshot, since) if dealt else ""}</ol></div>'
    )


def _steps(dealt: ShownRound, snapshot: Snapshot, since: int) -> str:
    def draw() -> str:
        return "".join(
            f"<li{f' value={length}' if length else ''}>{escape(text)}"
            for text, length in lines_of(dealt, snapshot.names, since)
        )

    names = (snapshot.names[owner] for owner in dealt.owners.values())
    return dealt.once(("steps", get_language(), since, *names), draw)


def _earlier(dealt: ShownRound, snapshot: Snapshot, since: int) -> str:
    """A round comes on the felt when its bets close, so that frame tells what went before."""
    if not since or CLOSE_BETS not in dealt.view.log[since:]:
        return ""
    told = (line.text for line in lines_of(dealt, snapshot.names)[:since] if line.text)
    return f'<ol class="earlier" hidden>{"".join(f"<li>{escape(text)}" for text in told)}</ol>'


@lru_cache(maxsize=1024)
def _shoe(shoe: tuple[int, str] | None, language: str) -> str:
    if shoe is None:
        return '<p id="shoe"></p>'
    number, seed_hash = shoe
    name = escape(_("Shoe %(number)s") % {"number": number})
    link = f'<a id="shoe-link" href="{reverse("tables:shoe", args=[number])}">{name}</a>'
    return f'<p id="shoe">{link} <code>{escape(seed_hash)}</code></p>'


def _shared(snapshot: Snapshot) -> str:
    language = str(get_language())
    if language not in snapshot.rendered:
        since = snapshot.dealt.latest_from if snapshot.dealt else 0
        snapshot.rendered[language] = _play(snapshot, since) + _shoe(snapshot.shoe, language)
    return snapshot.rendered[language]


def _own(snapshot: Snapshot, user_id: int) -> str:
    left = None
    if snapshot.deadline:
        left = max(0, (snapshot.deadline - timezone.now()) // timedelta(milliseconds=1))
    return panel_markup(snapshot, panel_for(snapshot, user_id), left)


def frame(snapshot: Snapshot, user_id: int) -> str:
    """With the latest steps, for the screen to play. The felt is rendered once per language."""
    if user_id == snapshot.dealer and not snapshot.is_in_last_deal(user_id):
        # The players' felt shows the totals and results that a dealer has to work out.
        # A new dealer still sees out the round that they played in.
        return f'<data id="state" data-version={snapshot.version} data-dealer></data>'
    return _shared(snapshot) + notice_markup(snapshot, user_id) + _own(snapshot, user_id)


def still_parts(snapshot: Snapshot, user_id: int) -> dict[str, SafeString]:
    """For a page that is just opening, with nothing left to play."""
    parts = {
        "play": _play(snapshot, len(snapshot.dealt.view.log) if snapshot.dealt else 0),
        "notices": notice_markup(snapshot, user_id),
        "shoe": _shoe(snapshot.shoe, str(get_language())),
        "own": _own(snapshot, user_id),
    }
    return {name: SafeString(markup) for name, markup in parts.items()}
