from dataclasses import dataclass

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tables import refills
from tables.amounts import display_amount
from tables.blackjack.rules import SPOTS
from tables.display.printing import Printing
from tables.live.refusals import RefusalError
from tables.models import Table
from tables.signed_in import user_id_of
from tables.wallets.ledger import balance_of
from tables.wording import rules as rule_words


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


@require_safe
@login_required
def lobby(request: HttpRequest) -> HttpResponse:
    user_id = user_id_of(request)
    # A table that is closing stays listed for those who are finishing its round.
    tables = (
        Table.objects.filter(Q(is_open=True) | Q(seats__user_id=user_id))
        .distinct()
        .select_related("rules")
        .prefetch_related("seats")
    )
    context = {
        "listings": [_listing(table, user_id) for table in tables],
        "balance": balance_of(user_id),
    }
    return render(request, "tables/lobby.html", context)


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
