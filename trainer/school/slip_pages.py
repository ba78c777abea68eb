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
from tables.lib.signed_in import user_id_of
from tables.lib.storage import writing

from . import journal, slips
from .links import LIFETIME_DAYS, Source, activation_path
from .models import Enrolment, JournalEntry, SchoolClass, in_the_team
from .slip_holders import all_reach, holders_of

SLIPS_A_PAGE = 100


def slips_context(request: HttpRequest, users: Iterable[Any]) -> dict[str, Any]:
    is_admin = request.user.is_staff
    source = Source.ADMIN if is_admin else Source.INSTRUCTOR
    issuer_id, users = user_id_of(request), list(users)
    own_classes = SchoolClass.objects.filter(in_the_team(issuer_id))
    enrolled = Enrolment.objects.filter(school_class__in=own_classes, user__in=users)
    pupils = set(enrolled.values_list("user", flat=True))
    paths = (
        activation_path(user, source, None if is_admin and user.pk not in pupils else issuer_id)
        for user in users
    )
    links = [(user, public_url(request, path)) for user, path in zip(users, paths, strict=True)]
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
    classes = SchoolClass.objects.filter(enrolments__user=account).select_related("instructor")
    taught = (classes.filter(in_the_team(holder.pk)).count() for holder in holders_of(account))
    instructors = {one for each in classes for one in each.teachers if not one.is_staff}
    context = {
        "account": account,
        "by_mail": by_mail,
        "has_joined_another": any(0 < count < len(classes) for count in taught),
        "is_within_reach": any(all_reach([each], account) for each in instructors),
    }
    return render(request, "school/slips/password_ended.html", context)
