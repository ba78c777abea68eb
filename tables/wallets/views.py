from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tables.lib.sent import whole_number
from tables.lib.signed_in import user_id_of

from .models import Wallet, newest_entries

PAGE_SIZE = 50


@require_safe
@login_required
def statement(request: HttpRequest) -> HttpResponse:
    """Paged by entry and not by offset, so a long statement costs no more than a short one."""
    wallet = Wallet.objects.get(user_id=user_id_of(request))
    entries = newest_entries(wallet.pk).select_related("transfer")
    before = whole_number(request.GET.get("before", ""))
    if before is not None:
        entries = entries.filter(id__lt=before)
    page = list(entries[: PAGE_SIZE + 1])
    context = {
        "wallet": wallet,
        "entries": page[:PAGE_SIZE],
        "is_older_page": before is not None,
        "older": page[PAGE_SIZE - 1].pk if len(page) > PAGE_SIZE else None,
    }
    return render(request, "wallets/statement.html", context)
