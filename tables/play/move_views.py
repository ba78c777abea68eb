"""A player's moves. Each answers with the table's frame, and a refused one says why as well."""

from collections.abc import Callable
from typing import TypeVar

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tables.blackjack.errors import BlackjackError
from tables.blackjack.side_bets.bets import as_wager
from tables.felt.fragments import draw
from tables.lib.amounts import AmountField, display_amount
from tables.lib.signed_in import View, user_id_of
from tables.live import refills, refusals, service
from tables.live.recovery import breakdown
from tables.live.recovery.damage import is_transient
from tables.live.recovery.safe_reading import snapshot_of
from tables.live.refusals import RefusalError, StaleError
from tables.live.snapshot import Snapshot
from tables.play.forms import BehindForm, BetForm, ChoiceForm, QuotingForm, SpotForm, bet_field_name
from tables.play.frames import frame
from tables.wallets.ledger import OverdraftError
from tables.wording.names import wager_name
from tables.wording.problems import explain

from .access import check_access, table_or_404
from .move_limit import limited
from .narration import place_name

Form = TypeVar("Form", bound=forms.Form)
# From the table's id, the user's id and what was posted.
Move = Callable[[int, int, Form], Snapshot]
UNREADABLE, REFUSED = 400, 409


def _view_of(form_class: type[Form], then: str = "") -> Callable[[Move[Form]], View]:
    """Makes a move into a view. A browser with no script goes to `then`, or back to the table."""

    def decorate(move: Move[Form]) -> View:
        @limited
        @require_POST
        @login_required
        def view(request: HttpRequest, table_id: int) -> HttpResponse:
            response = _make(request, table_id, form_class(request.POST), move)
            return redirect(then) if then and not _wants_frame(request) else response

        return view

    return decorate


@_view_of(SpotForm)
def sit(table_id: int, user_id: int, form: SpotForm) -> Snapshot:
    return service.sit(table_id, user_id, form.cleaned_data["spot"])


@_view_of(BehindForm)
def stand_behind(table_id: int, user_id: int, form: BehindForm) -> Snapshot:
    return service.stand_behind(table_id, user_id, form.cleaned_data["spot"])


@_view_of(SpotForm, then="tables:lobby")
def leave(table_id: int, user_id: int, form: SpotForm) -> Snapshot:
    return service.leave(table_id, user_id, form.cleaned_data["spot"])


@_view_of(forms.Form)
def sit_out(table_id: int, user_id: int, form: forms.Form) -> Snapshot:
    return service.sit_out(table_id, user_id)


@_view_of(forms.Form)
def refill(table_id: int, user_id: int, form: forms.Form) -> Snapshot:
    table = snapshot_of(table_id)
    if not table.is_open:
        raise RefusalError(refusals.TABLE_CLOSED)
    refills.refill(user_id, table.house.limits.least)
    return snapshot_of(table_id)


@_view_of(BetForm)
def bet(table_id: int, user_id: int, form: BetForm) -> Snapshot:
    return service.place_bets(table_id, user_id, form.quote, form.bets)


@_view_of(QuotingForm)
def take_back(table_id: int, user_id: int, form: QuotingForm) -> Snapshot:
    return service.take_back(table_id, user_id, form.quote)


@_view_of(ChoiceForm)
def choose(table_id: int, user_id: int, form: ChoiceForm) -> Snapshot:
    return service.choose(table_id, user_id, form.quote, form.chosen)


def _wants_frame(request: HttpRequest) -> bool:
    # As `request.htmx`, which first copies every header.
    return request.META.get("HTTP_HX_REQUEST") == "true"


def _make(request: HttpRequest, table_id: int, form: Form, move: Move[Form]) -> HttpResponse:
    check_access(request, table_id)
    user_id = user_id_of(request)

    def refuse(
        why: str, field: str = "", status: int = REFUSED, is_stale: bool = False
    ) -> HttpResponse:
        if not _wants_frame(request):
            messages.error(request, why)
            return redirect("tables:table", table_id)
        refusal = draw("frame/refusal.html", message=why, field=field, is_stale=is_stale)
        return HttpResponse(refusal + frame(snapshot_of(table_id), user_id), status=status)

    if not form.is_valid():
        return refuse(_form_error(form), next(iter(form.errors)), UNREADABLE)
    try:
        snapshot = move(table_id, user_id, form)
    except (RefusalError, BlackjackError, OverdraftError) as error:
        return refuse(*_explained(error, table_id), is_stale=isinstance(error, StaleError))
    except Exception as error:
        if is_transient(error):
            raise
        breakdown.check(table_id)
        if not table_or_404(request, table_id).is_out_of_play:
            raise
        return refuse(str(refusals.TABLE_CLOSED))
    if _wants_frame(request):
        return HttpResponse(frame(snapshot, user_id))
    return redirect("tables:table", table_id)


def _form_error(form: forms.Form) -> str:
    name, errors = next(iter(form.errors.items()))
    if name in form.fields and not isinstance(form.fields[name], AmountField):
        return _("That move could not be read. Reload the page and try again.")
    return str(errors[0])


def _explained(
    error: RefusalError | BlackjackError | OverdraftError, table_id: int
) -> tuple[str, str]:
    """In words, and with the betting form's field that it is about, if any."""
    if isinstance(error, RefusalError):
        return str(error.message), ""
    if isinstance(error, OverdraftError):
        amounts = {"needed": display_amount(error.needed), "balance": display_amount(error.balance)}
        return _("That needs %(needed)s, and you have %(balance)s.") % amounts, ""
    match error.where:
        case ("spots", int(spot), *whose, "side_bets", str(name)):
            rules, wager = snapshot_of(table_id).house.rules, as_wager(name)
            title = wager_name(rules, wager) if wager in rules.side_bets else name
            place, field = f"{place_name(spot, bool(whose))}, {title}", bet_field_name(spot, wager)
        case ("spots", int(spot), *whose, "bet"):
            place, field = place_name(spot, bool(whose)), bet_field_name(spot)
        case _:
            return explain(error), ""
    return _("%(who)s: %(what)s") % {"who": place, "what": explain(error)}, field
