from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from tables.blackjack.formats.shoe_record import ShoeRecord, write_record
from tables.lib.exports.streaming import attachment
from tables.lib.sent import shows_or_saves
from tables.models import Round, Shoe, Table
from tables.play.access import table_or_404

from .forms import NotedHashForm, VerifyForm
from .layout import rows_of
from .listing import shoes_of, with_their_rounds
from .records import has_record, record_of
from .verdict import verdict_on

PAGE_SIZE = 25


def _shoe_or_404(request: HttpRequest, number: int) -> Shoe:
    # The seed is not even loaded, until the record of a retired shoe asks for it.
    shoes = Shoe.objects.defer("seed").select_related("table", "rules")
    return get_object_or_404(shoes, pk=number, table__in=Table.objects.visible_to(request.user))


def _checked(record: ShoeRecord, noted_hash: str | None) -> dict[str, object]:
    verdict = verdict_on(record, noted_hash)
    rows = list(rows_of(verdict.rebuilt)) if verdict.rebuilt else []
    return {"record": record, "noted_hash": noted_hash, "verdict": verdict, "rows": rows}


@require_safe
@login_required
def shoes(request: HttpRequest, table_id: int) -> HttpResponse:
    table = table_or_404(request, table_id)
    sought = request.GET.get("q", "").strip()
    page = Paginator(shoes_of(table, sought), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "table": table,
        "page": page,
        "listed": with_their_rounds(page),
        "sought": sought,
        "is_continuous": table.rules.is_readable and table.rules.house.shuffler == "continuous",
    }
    return render(request, "shoes/list.html", context)


@require_safe
@login_required
def shoe(request: HttpRequest, number: int) -> HttpResponse:
    shoe = _shoe_or_404(request, number)
    context: dict[str, object] = {"shoe": shoe, "table": shoe.table}
    if not (has_record(shoe) if shoe.retired_at else shoe.rules.is_readable):
        return render(request, "shoes/damaged.html", context)
    context["house"] = shoe.rules.house
    if shoe.retired_at is None:
        return render(request, "shoes/live.html", context)
    interrupted = shoe.rounds.filter(status=Round.Status.BROKEN)
    context["interrupted"] = interrupted.values_list("pk", flat=True).first()
    form = NotedHashForm(request.GET if "noted_hash" in request.GET else None)
    noted_hash = form.cleaned_data["noted_hash"] if form.is_valid() else None
    context |= {"form": form, **_checked(record_of(shoe), noted_hash)}
    return render(request, "shoes/retired.html", context)


@require_safe
@login_required
def download(request: HttpRequest, number: int) -> HttpResponse:
    shoe = _shoe_or_404(request, number)
    if shoe.retired_at is None or not has_record(shoe):
        raise Http404
    headers = attachment(f"cutcard-shoe-{shoe.pk}.json", "application/json")
    return HttpResponse(write_record(record_of(shoe)), headers=headers)


@shows_or_saves
def verify(request: HttpRequest) -> HttpResponse:
    form = VerifyForm(request.POST, request.FILES) if request.method == "POST" else VerifyForm()
    if not form.is_valid():
        return render(request, "shoes/verify.html", {"form": form})
    context = _checked(form.cleaned_data["record"], form.cleaned_data["noted_hash"])
    return render(request, "shoes/verified.html", context)
