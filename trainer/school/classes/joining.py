"""The join link."""

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tables.lib.locks import exclusively
from tables.lib.sent import shows_or_saves
from tables.lib.signed_in import user_id_of
from tables.wording.sentences import list_text

from .. import slips
from ..briefings.arrivals import brief_arrivals
from ..models import Enrolment, SchoolClass
from ..slip_pages import password_ended


@never_cache
@shows_or_saves
def join(request: HttpRequest, token: str) -> HttpResponse:
    school_class = SchoolClass.objects.select_related("instructor").filter(join_token=token).first()
    if school_class is None:
        return _refuse(
            request, _("This link is not valid. Ask your instructor for a new one."), 404
        )
    earlier = school_class.enrolments.filter(user=request.user.pk or 0).first()
    if earlier and earlier.left_at is None:
        return redirect("school:home")
    if request.user in school_class.teachers:
        messages.info(request, _("That is the link that your trainees use to join this class."))
        return redirect("school:people", school_class.pk)
    if getattr(request.user, "reads_every_record", False) and not request.user.is_staff:
        return _refuse(request, _("A compliance officer reads every class, and joins none."))
    listed = school_class.assessors.filter(is_active=True).order_by("sort_key")
    assessors = [each for each in listed if each.can_assess]
    if request.user in assessors:
        return _refuse(request, _("You assess this class, so you cannot be one of its trainees."))
    if school_class.is_archived or not school_class.is_open_to_join:
        return _refuse(request, _("This class is not taking new trainees. Ask its instructor."))
    if earlier and earlier.left_at and earlier.left_at >= school_class.link_made_at:
        return _refuse(request, _("You were removed from this class. Ask its instructor."))
    if request.method != "POST":
        ends_password = request.user.is_authenticated and slips.would_end_on_joining(
            request.user, school_class
        )
        context = {
            "school_class": school_class,
            "instructors": list_text(each.name for each in school_class.teachers),
            "assessors": list_text(each.name for each in assessors),
            "next": request.path,
            "ends_password": ends_password,
        }
        return render(request, "school/classes/join.html", context)
    if not request.user.is_authenticated:
        return redirect_to_login(request.path)
    # In turn with a slip that is being used on this account.
    with exclusively("activation", user_id_of(request)):
        Enrolment.objects.get_or_create(school_class=school_class, user_id=user_id_of(request))
        if earlier:
            earlier.left_at, earlier.joined_at = None, timezone.now()
            earlier.save(update_fields=["left_at", "joined_at"])
        ended = slips.end_on_joining(request.user, school_class)
    brief_arrivals(school_class)
    messages.success(request, _("You have joined “%(name)s”.") % {"name": school_class})
    if request.user.pk in ended:
        account = request.user
        logout(request)
        return password_ended(request, account)
    return redirect("school:home")


def _refuse(request: HttpRequest, reason: str, status: int = 403) -> HttpResponse:
    return render(request, "school/classes/refused.html", {"reason": reason}, status=status)
