import logging
from collections.abc import Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple, Self

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tables.houserules.analysis.analyses import analysis_of, known_edges
from tables.houserules.models import RuleVersion
from tables.lib.amounts import display_amount
from tables.lib.signed_in import personal_page, user_id_of
from tables.live import refills, service
from tables.live.refusals import RefusalError
from tables.lobby.listings import Listing, listings_for, placard_of, shortlist
from tables.wallets.ledger import balance_of

log = logging.getLogger(__name__)


def _versions(found: Iterable[Listing]) -> dict[int, RuleVersion]:
    """Those that can be read. The clock is about to close the tables of any other."""
    versions = RuleVersion.objects.filter(pk__in={each.rules_id for each in found})
    return {version.pk: version for version in versions if version.is_readable}


def _edges(versions: Mapping[int, RuleVersion]) -> dict[int, str]:
    """By rule version. The first visitor after a change of rules waits for its analysis."""
    edges = known_edges(versions)
    for version_id in versions.keys() - edges.keys():
        try:
            edges[version_id] = analysis_of(versions[version_id]).house_edge_percent
        except Exception:
            log.exception("Rule version %s could not be analysed", version_id)
    return {version_id: _edge_text(edge) for version_id, edge in edges.items()}


def _edge_text(percent: float) -> str:
    text = _("Player’s edge %(percent)s%%") if percent < 0 else _("House edge %(percent)s%%")
    return text % {"percent": f"{abs(percent):,.2f}"}


class Lobby(NamedTuple):
    """All that can change on the page. It is read for every poll, and so holds no rules."""

    shown: list[Listing]
    total: int
    is_whole_list: bool
    balance: int

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        user_id, is_whole_list = user_id_of(request), "all" in request.GET
        found = listings_for(user_id)
        shown = found if is_whole_list else shortlist(found)
        return cls(shown, len(found), is_whole_list, balance_of(user_id))

    @property
    def fingerprint(self) -> str:
        return sha256(repr(self).encode()).hexdigest()[:16]


def _render(request: HttpRequest, template: str, lobby: Lobby) -> HttpResponse:
    versions = _versions(lobby.shown)
    placards = {pk: placard_of(version.house) for pk, version in versions.items()}
    edges = {} if lobby.is_whole_list else _edges(versions)
    is_short = refills.is_short(lobby.balance)
    context = {
        "lobby": lobby,
        "listings": [
            (t, placards[t.rules_id], edges.get(t.rules_id))
            for t in lobby.shown
            if t.rules_id in versions
        ],
        "is_short": is_short,
        "is_due": is_short and refills.is_due(user_id_of(request), lobby.balance),
    }
    return render(request, template, context)


@personal_page
def lobby(request: HttpRequest) -> HttpResponse:
    return _render(request, "tables/lobby.html", Lobby.of(request))


@personal_page
def listings(request: HttpRequest) -> HttpResponse:
    """The lobby asks for this every few seconds, and is left alone unless something changed."""
    now = Lobby.of(request)
    # Losing a last stake changes no balance. Only a page that waits for that pays to look.
    has_lost_all = "waiting" in request.GET and refills.is_due(user_id_of(request), now.balance)
    if request.GET.get("seen") == now.fingerprint and not has_lost_all:
        return HttpResponse(status=204)
    return _render(request, "tables/listings.html", now)


@require_POST
@login_required
def play_now(request: HttpRequest) -> HttpResponse:
    """Back to the player's seat, or else to a public table with room and the lowest minimum."""
    user_id = user_id_of(request)
    candidates = [t for t in listings_for(user_id) if t.own_spots or (t.free and not t.host_id)]
    versions = _versions(candidates)
    candidates = [t for t in candidates if t.rules_id in versions]
    candidates.sort(key=lambda t: (not t.own_spots, versions[t.rules_id].house.limits.least))
    for candidate in candidates:
        with suppress(RefusalError):
            service.sit(candidate.pk, user_id)
            return redirect("tables:table", candidate.pk)
    messages.info(request, _("No public table has a free spot. Watch one, or open your own."))
    return redirect("tables:lobby")


@require_POST
@login_required
def refill(request: HttpRequest) -> HttpResponse:
    user_id = user_id_of(request)
    try:
        if refills.refill(user_id, refills.lowest_minimum() or 0):
            told = _("Your wallet is refilled to %(balance)s.")
        else:
            told = _("Your wallet holds %(balance)s, which is enough to play.")
        messages.success(request, told % {"balance": display_amount(balance_of(user_id))})
    except RefusalError as error:
        messages.error(request, error.message)
    back = request.POST.get("next", "")
    is_safe = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    return redirect(back if is_safe else "tables:lobby")
