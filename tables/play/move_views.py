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
from tables.felt.fragments import draw
from tables.lib.amounts import AmountField, display_amount
from tables.lib.signed_in import user_id_of
from tables.live import refills, refusals, service
from tables.live.recovery import breakdown
from tables.live.recovery.damage import is_transient
from tables.live.recovery.safe_reading import snapshot_of
from tables.live.refusals import RefusalError, StaleError
from tables.live.snapshot import Snapshot
from tables.play.forms import BetForm, ChoiceForm, QuotingForm, SpotForm, bet_field_name
from tables.play.frames import frame
from tables.wallets.ledger import OverdraftError
from tables.wording.names import WAGERS
from tables.wording.problems import explain
from tables.wording.story import spot_name

from .access import check_access, table_or_404

Form = TypeVar("Form", bound=forms.Form)
UNREADABLE, REFUSED = 400, 409


@require_POST
@login_required
def sit(request: HttpRequest, table_id: int) -> HttpResponse:
    return _make(
        request,
        table_id,
        SpotForm,
        lambda user_id, form: service.sit(table_id, user_id, form.cleaned_data["spot"]),
    )


@require_POST
@login_required
def leave(request: HttpRequest, table_id: int) -> HttpResponse:
    response = _make(
        request,
        table_id,
        SpotForm,
        lambda user_id, form: service.leave(table_id, user_id, form.cleaned_data["spot"]),
    )
    return response if _wants_frame(request) else redirect("tables:lobby")


@require_POST
@login_required
def sit_out(request: HttpRequest, table_id: int) -> HttpResponse:
    return _make(
        request, table_id, forms.Form, lambda user_id, _: service.sit_out(table_id, user_id)
    )


@require_POST
@login_required
def refill(request: HttpRequest, table_id: int) -> HttpResponse:
    def top_up(user_id: int, _form: forms.Form) -> Snapshot:
        table = snapshot_of(table_id)
        if not table.is_open:
            raise RefusalError(refusals.TABLE_CLOSED)
        refills.refill(user_id, table.house.limits.least)
        return snapshot_of(table_id)

    return _make(request, table_id, forms.Form, top_up)


@require_POST
@login_required
def bet(request: HttpRequest, table_id: int) -> HttpResponse:
    return _make(
        request,
        table_id,
        BetForm,
        lambda user_id, form: service.place_bets(table_id, user_id, form.quote, form.bets),
    )


@require_POST
@login_required
def take_back(request: HttpRequest, table_id: int) -> HttpResponse:
    return _make(
        request,
        table_id,
        QuotingForm,
        lambda user_id, form: service.take_back(table_id, user_id, form.quote),
    )


@require_POST
@login_required
def choose(request: HttpRequest, table_id: int) -> HttpResponse:
    return _make(
        request,
        table_id,
        ChoiceForm,
        lambda user_id, form: service.choose(table_id, user_id, form.quote, form.chosen),
    )


def _wants_frame(request: HttpRequest) -> bool:
    # As `request.htmx`, which first copies every header.
    return request.META.get("HTTP_HX_REQUEST") == "true"


def _make(
    request: HttpRequest,
    table_id: int,
    form_class: type[Form],
    move: Callable[[int, Form], Snapshot],
) -> HttpResponse:
    check_access(request, table_id)
    user_id, form = user_id_of(request), form_class(request.POST)
    if not form.is_valid():
        return _refuse(request, table_id, _form_error(form), UNREADABLE, next(iter(form.errors)))
    try:
        snapshot = move(user_id, form)
    except StaleError as error:
        return _refuse(request, table_id, _in_words(error), REFUSED, "", is_stale=True)
    except (RefusalError, BlackjackError, OverdraftError) as error:
        return _refuse(request, table_id, _in_words(error), REFUSED, _field_of(error))
    except Exception as error:
        if is_transient(error):
            raise
        breakdown.check(table_id)
        if not table_or_404(request, table_id).is_out_of_play:
            raise
        return _refuse(request, table_id, str(refusals.TABLE_CLOSED), REFUSED, "")
    if _wants_frame(request):
        return HttpResponse(frame(snapshot, user_id))
    return redirect("tables:table", table_id)


def _refuse(
    request: HttpRequest,
    table_id: int,
    message: str,
    status: int,
    field: str,
    *,
    is_stale: bool = False,
) -> HttpResponse:
    if not _wants_frame(request):
        messages.error(request, message)
        return redirect("tables:table", table_id)
    refusal = draw("frame/refusal.html", message=message, field=field, is_stale=is_stale)
    current = frame(snapshot_of(table_id), user_id_of(request))
    return HttpResponse(refusal + current, status=status)


def _form_error(form: forms.Form) -> str:
    name, errors = next(iter(form.errors.items()))
    if name in form.fields and not isinstance(form.fields[name], AmountField):
        return _("That move could not be read. Reload the page and try again.")
    return str(errors[0])


def _field_of(error: Exception) -> str:
    """The betting form's field that a refusal is about, if any."""
    match getattr(error, "where", ()):
        case ("spots", int(spot), "side_bets", str(name)):
            return bet_field_name(spot, name)
        case ("spots", int(spot), "bet"):
            return bet_field_name(spot)
    return ""


def _in_words(error: RefusalError | BlackjackError | OverdraftError) -> str:
    if isinstance(error, RefusalError):
        return str(error.message)
    if isinstance(error, OverdraftError):
        return _("That needs %(needed)s, and you have %(balance)s.") % {
            "needed": display_amount(error.needed),
            "balance": display_amount(error.balance),
        }
    match error.where:
        case ("spots", int(spot), "side_bets", str(name)):
            place = f"{spot_name(spot)}, {WAGERS[name]}"
        case ("spots", int(spot), "bet"):
            place = spot_name(spot)
        case _:
            return explain(error)
    return _("%(who)s: %(what)s") % {"who": place, "what": explain(error)}
