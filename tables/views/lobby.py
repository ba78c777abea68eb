import logging
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tables import refills
from tables.amounts import display_amount
from tables.blackjack.rules import SPOTS
from tables.display.printing import Printing
from tables.houserules.analyses import analysis_of, known_edges
from tables.live import service
from tables.live.refusals import RefusalError
from tables.models import Seat, Table
from tables.signed_in import user_id_of
from tables.wallets.ledger import balance_of
from tables.wording import rules as rule_words

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Listing:
    table: Table
    printing: Printing
    rules: list[str]
    taken: list[bool]
    is_mine: bool

    @property
    def free(self) -> int:
        return self.taken.count(False)


def _listing(table: Table, user_id: int) -> Listing:
    house, seats = table.rules.house, {seat.spot: seat.user_id for seat in table.seats.all()}
    rules = house.rules
    return Listing(
        table,
        Printing.of(house),
        rules=[
            rule_words.decks_line(rules),
            rule_words.dealer_line(rules),
            rule_words.surrender_line(rules),
            *rule_words.premium_lines(rules),
        ],
        taken=[spot in seats for spot in SPOTS],
        is_mine=user_id in seats.values(),
    )


def _listings(user_id: int) -> list[Listing]:
    # A table that is closing stays listed for those who are finishing its round.
    seated_at = Seat.objects.filter(user_id=user_id).values("table_id")
    tables = (
        Table.objects.joined_by(user_id)
        .filter(Q(is_open=True) | Q(pk__in=seated_at))
        .select_related("rules")
        .prefetch_related("seats")
    )
    return [_listing(table, user_id) for table in tables]


def _edges(found: list[Listing]) -> dict[int, str]:
    """By rule version. The first visitor after a change of rules waits for its analysis."""
    versions = {each.table.rules_id: each.table.rules for each in found}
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


def _lobby_context(user_id: int) -> dict[str, object]:
    found, balance = _listings(user_id), balance_of(user_id)
    shown = [
        (each.table.pk, each.table.name, each.table.rules_id, each.taken, each.is_mine)
        for each in found
    ]
    fingerprint = sha256(repr((shown, balance)).encode()).hexdigest()[:16]
    edges = _edges(found)
    return {
        "listings": [(each, edges.get(each.table.rules_id)) for each in found],
        "balance": balance,
        "fingerprint": fingerprint,
    }


@require_safe
@never_cache
@login_required
def lobby(request: HttpRequest) -> HttpResponse:
    return render(request, "tables/lobby.html", _lobby_context(user_id_of(request)))


@require_safe
@never_cache
@login_required
def listings(request: HttpRequest) -> HttpResponse:
    """The lobby asks for this every few seconds, and is left alone unless something changed."""
    context = _lobby_context(user_id_of(request))
    if request.GET.get("seen") == context["fingerprint"]:
        return HttpResponse(status=204)
    return render(request, "tables/listings.html", context)


@require_POST
@login_required
def play_now(request: HttpRequest) -> HttpResponse:
    """Back to the player's seat, or else to a public table with room and the lowest minimum."""
    user_id = user_id_of(request)
    candidates = [each for each in _listings(user_id) if each.is_mine or not each.table.host_id]
    candidates.sort(key=lambda each: (not each.is_mine, each.table.rules.house.limits.least))
    for candidate in candidates:
        with suppress(RefusalError):
            service.sit(candidate.table.pk, user_id)
            return redirect(candidate.table)
    messages.info(request, _("No public table has a free spot. Watch one, or open your own."))
    return redirect("tables:lobby")


@require_POST
@login_required
def refill(request: HttpRequest) -> HttpResponse:
    try:
        balance = display_amount(refills.refill(user_id_of(request)))
        messages.success(
            request, _("Your wallet is refilled to %(balance)s.") % {"balance": balance}
        )
    except RefusalError as error:
        messages.error(request, error.message)
    back = request.POST.get("next", "")
    is_safe = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    return redirect(back if is_safe else "tables:lobby")
