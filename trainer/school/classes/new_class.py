"""The page that starts a class: from nothing, from a plan, or with an earlier class's material."""

from datetime import timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from tables.lib.locks import exclusively
from tables.lib.sent import posted, shows_or_saves
from tables.lib.signed_in import user_id_of
from tables.wording.sentences import in_a_row
from trainer.course.access import teacher_required

from ..models import SchoolClass
from ..plans.fitting import Fitting
from ..plans.starting import already_overdue, begin, foresee
from .forms import NewClassForm
from .founding import found_class

_A_DOUBLE_TAP = timedelta(seconds=20)


@teacher_required
@shows_or_saves
def create(request: HttpRequest) -> HttpResponse:
    own = SchoolClass.objects.filter(instructor=user_id_of(request), is_archived=False)
    older = own.filter(created_at__lt=timezone.now() - _A_DOUBLE_TAP)
    form = NewClassForm(request.user, older, posted(request), request.GET)
    if not form.is_valid():
        return render(request, "school/classes/new.html", {"form": form})
    chosen, offer, rule_set = form.cleaned_data, form.offer, form.cleaned_data["rule_set"]
    fitting = offer and Fitting(offer.content, rule_set.current.house)
    with exclusively("classes of an instructor", user_id_of(request)):
        if school_class := own.filter(name=chosen["name"]).first():
            # The reply to a second tap is the one that is seen, so it must tell as much.
            if fitting:
                foresee(fitting, rule_set)
        else:
            school_class = found_class(
                chosen["name"],
                request.user,
                rule_set,
                on_a_copy=chosen["on_a_copy"],
                earlier=form.earlier_class,
                starts_on=chosen["starts_on"],
            )
            if offer and fitting:
                begin(request.user, school_class, offer.name, fitting)
    messages.success(request, _("The class is ready. Now add its trainees."))
    if offer and fitting and (notes := offer.notes_on(fitting) + already_overdue(school_class)):
        messages.info(request, in_a_row(*notes))
    return redirect("school:people", school_class.pk)
