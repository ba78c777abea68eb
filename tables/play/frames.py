"""A frame is the whole moving part of a table's page: the felt, and one viewer's panel."""

from datetime import timedelta

from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tables.blackjack.steps import CLOSE_BETS
from tables.felt.fragments import draw, fragment
from tables.live import refills
from tables.live.public_round import ShownRound
from tables.live.snapshot import Snapshot

from .narration import lines_of, notices, timed_out_notice
from .panel import panel_for
from .table_felt import felt_of_table


def frame(snapshot: Snapshot, user_id: int) -> str:
    """With the latest steps, for the screen to play. The felt is rendered once per language."""
    if user_id == snapshot.dealer and not snapshot.is_in_last_deal(user_id):
        # The players' felt shows the totals and results that a dealer has to work out.
        # A new dealer still sees out the round that they played in.
        return f'<data id="state" data-version={snapshot.version:d} data-dealer></data>'
    return _shared(snapshot) + _notices(snapshot, user_id) + _own(snapshot, user_id)


def still_parts(snapshot: Snapshot, user_id: int) -> dict[str, SafeString]:
    """For a page that is just opening, with nothing left to play."""
    return {
        "play": _play(snapshot, len(snapshot.dealt.view.log) if snapshot.dealt else 0),
        "notices": _notices(snapshot, user_id),
        "shoe": _shoe(snapshot),
        "own": _own(snapshot, user_id),
    }


def _shared(snapshot: Snapshot) -> str:
    language = str(get_language())
    if language not in snapshot.rendered:
        since = snapshot.dealt.latest_from if snapshot.dealt else 0
        snapshot.rendered[language] = _play(snapshot, since) + _shoe(snapshot)
    return snapshot.rendered[language]


def _play(snapshot: Snapshot, since: int) -> SafeString:
    dealt = snapshot.dealt
    return draw(
        "frame/play.html",
        snapshot=snapshot,
        dealt=dealt,
        since=since,
        felt=felt_of_table(snapshot, since),
        story=_story(dealt, snapshot, since) if dealt else "",
    )


def _story(dealt: ShownRound, snapshot: Snapshot, since: int) -> SafeString:
    def told() -> SafeString:
        # A round comes on the felt when its bets close, so that frame tells what went before.
        is_new = since > 0 and CLOSE_BETS in dealt.view.log[since:]
        earlier = lines_of(dealt, snapshot.names)[:since] if is_new else []
        steps = lines_of(dealt, snapshot.names, since)
        return draw("frame/story.html", earlier=earlier, steps=steps)

    names = (snapshot.names[user] for user in dealt.bettors.values())
    return dealt.once(("story", get_language(), since, *names), told)


def _shoe(snapshot: Snapshot) -> SafeString:
    name = _("Shoe %(number)s") % {"number": snapshot.shoe[0]} if snapshot.shoe else ""
    dealt = snapshot.dealt
    is_fed_back = dealt and dealt.view.is_over and dealt.house.shuffler == "continuous"
    last = dealt.shoe_number if dealt and is_fed_back else None
    return fragment("frame/shoe.html", shoe=snapshot.shoe, name=name, last=last)


def _notices(snapshot: Snapshot, user_id: int) -> SafeString:
    timed_out, dealt = snapshot.timed_out.get(user_id), snapshot.dealt
    in_play = dealt.number if dealt and not dealt.view.is_over else None
    return fragment(
        "frame/notices.html",
        told=tuple(notices(snapshot, user_id)),
        timed_out=timed_out,
        what_timed_out=timed_out and timed_out_notice(timed_out),
        has_replay=timed_out is not None and timed_out.round_number != in_play,
        is_low=_is_low(snapshot, user_id),
    )


def _is_low(snapshot: Snapshot, user_id: int) -> bool:
    """Below the minimum bet, it is the panel that offers the refill."""
    is_playing = snapshot.spots_of(user_id) or snapshot.places_of(user_id)
    if not (snapshot.is_open and snapshot.is_betting and is_playing) or user_id in snapshot.ready:
        return False
    balance, minimum = snapshot.balances[user_id], snapshot.house.limits.least
    return balance >= minimum and refills.is_too_little(balance, minimum)


def _own(snapshot: Snapshot, user_id: int) -> SafeString:
    left = None
    if snapshot.deadline:
        left = max(0, (snapshot.deadline - timezone.now()) // timedelta(milliseconds=1))
    return draw(
        "frame/panel.html", snapshot=snapshot, panel=panel_for(snapshot, user_id), left=left
    )
