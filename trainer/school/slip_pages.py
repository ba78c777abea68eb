"""The slips that an admin prints for anyone, and the page for someone who needs one."""

from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import ngettext

from tables.lib.public_links import is_unreachable, public_url
from tables.lib.storage import writing

from . import journal, slips
from .links import LIFETIME_DAYS, Source, activation_path
from .models import JournalEntry

SLIPS_A_PAGE = 100


def slips_context(request: HttpRequest, users: Iterable[Any]) -> dict[str, Any]:
    source = Source.ADMIN if request.user.is_staff else Source.INSTRUCTOR
    links = [(user, public_url(request, activation_path(user, source))) for user in users]
    return {"slips": links, "days": LIFETIME_DAYS, "unreachable": is_unreachable(request)}


def slips_for_an_admin(request: HttpRequest, chosen: QuerySet[Any]) -> HttpResponse:
    users = list(chosen.filter(is_active=True)[:SLIPS_A_PAGE])
    with writing():
        for user in users:
            journal.log(request.user, JournalEntry.Action.RESET, user)
    context = slips_context(request, users)
    context |= {"left_out": chosen.count() - len(users), "most": SLIPS_A_PAGE}
    return render(request, "school/slips/for_an_admin.html", context)


def waiting_for_links(count: int) -> str:
    told = ngettext(
        "%(count)s person cannot sign in until an admin gives them a password link.",
        "%(count)s people cannot sign in until an admin gives them a password link.",
        count,
    )
    return told % {"count": count}


def list_the_waiting(request: HttpRequest, ended: list[int]) -> None:
    """Tells the admin who has just ended these users' passwords."""
    if ended:
        url, told = reverse("admin:accounts_user_changelist"), waiting_for_links(len(ended))
        messages.warning(request, format_html('<a href="{}?link=needed">{}</a>', url, told))


def way_back_in(request: HttpRequest) -> HttpResponse | None:
    """For an admin whose own password has just ended. They may be the only admin left."""
    account = slips.ended_accounts().filter(pk=request.user.pk).first()
    return redirect(activation_path(account, Source.ADMIN)) if account else None


def password_ended(request: HttpRequest, account: Any) -> HttpResponse:
    by_mail = settings.EMAIL_HOST and account.email and slips.is_address_their_own(account)
    context = {
        "account": account,
        "by_mail": by_mail,
        "has_joined_another": len(slips.instructor_ids(account)) > 1,
        "is_within_reach": slips.is_in_one_instructors_hands(account) and slips.is_taught(account),
    }
    return render(request, "school/slips/password_ended.html", context)
