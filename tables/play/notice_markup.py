"""What the house has to tell one viewer, as HTML."""

from html import escape

from django.urls import reverse
from django.utils.translation import gettext as _

from tables.live import refills
from tables.live.snapshot import Snapshot

from .narration import notices, timed_out_notice
from .panel_markup import refill_button


def notice_markup(snapshot: Snapshot, user_id: int) -> str:
    told = "".join(f'<p class="notice">{escape(text)}</p>' for text in notices(snapshot, user_id))
    return f'<div id="notices">{told}{_clock(snapshot, user_id)}{_low(snapshot, user_id)}</div>'


def _clock(snapshot: Snapshot, user_id: int) -> str:
    timed_out, dealt, link = snapshot.timed_out.get(user_id), snapshot.dealt, ""
    if timed_out is None:
        return ""
    if dealt is None or dealt.number != timed_out.round_number or dealt.view.is_over:
        replay = reverse("tables:round", args=[timed_out.round_number])
        label = escape(_("See the round"))
        link = f' <a href="{replay}">{label}</a>'
    return f'<p class="notice warning">{escape(timed_out_notice(timed_out))}{link}</p>'


def _low(snapshot: Snapshot, user_id: int) -> str:
    """Below the minimum bet, the panel offers the refill."""
    may_bet = snapshot.is_open and snapshot.is_betting and snapshot.spots_of(user_id)
    if not may_bet or user_id in snapshot.bettors.values():
        return ""
    balance, minimum = snapshot.balances[user_id], snapshot.house.limits.least
    if balance < minimum or not refills.is_too_little(balance, minimum):
        return ""
    text = escape(_("Too few chips to split and double."))
    return f'<p class="notice with-button">{text}{refill_button("small")}</p>'
