"""The admin's page that asks before anonymising, and about each possible mention."""

from collections.abc import Iterable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from casino.accounts.admin_forms import LAST_ADMIN, SLIPS_END, are_the_last_admins
from casino.accounts.models import User
from tables.lib.locks import exclusively
from trainer.school import slips
from trainer.school.slip_pages import list_the_waiting
from trainer.school.team.needs import warning_about

from .anonymising import LastAdminError, anonymise, is_anonymised
from .mentions import digest_of, mentions_of, replace


def ask_or_anonymise(
    request: HttpRequest, users: Iterable[User], context: dict[str, Any]
) -> HttpResponse | None:
    """With no response, the list of users is shown again."""
    assert isinstance(request.user, User)
    leavers = [user for user in users if not is_anonymised(user)]
    resting = [slips.resting_on(leaver) for leaver in leavers if leaver.can_teach]
    if refusal := next(filter(None, map(slips.why_not_yet, resting)), ""):
        messages.error(request, refusal)
        return None
    mentions, ticked = mentions_of(leavers), set(request.POST.getlist("mention"))
    listed, is_confirmed = digest_of(mentions), "confirmed" in request.POST
    # Afterwards the names are gone, so a mention that was typed meanwhile could never be found.
    if leavers and not (is_confirmed and request.POST.get("listed", "") == listed):
        asked = {
            "title": _("Anonymise leavers"),
            "leavers": leavers,
            "mentions": mentions,
            "listed": listed,
            "ticked": ticked,
            "slips_end": SLIPS_END if any(users.exists() for users in resting) else "",
            "stranded": warning_about(leavers),
            "has_changed": is_confirmed,
        }
        return TemplateResponse(request, "accounts/anonymise.html", context | asked)
    try:
        with exclusively("admins"):
            if are_the_last_admins(leavers):
                raise LastAdminError
            replace(mention for mention in mentions if mention.key in ticked)
        ended = anonymise(request.user, *leavers)
    except LastAdminError:
        messages.error(request, LAST_ADMIN)
    else:
        messages.success(request, _("The selected users are anonymised."))
        list_the_waiting(request, ended)
        if stranded := warning_about(leavers):
            messages.warning(request, stranded)
    return None
