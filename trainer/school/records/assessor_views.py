"""An assessor's pages. They show a trainee's name, and no record but the assessor's own tests."""

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tables.lib.sent import posted, shows_or_saves
from tables.lib.signed_in import user_id_of

from ..access import assessor_required, classes_assessed_by, refuse_as_archived, teaches
from ..models import Enrolment, SignOff
from .assessing_views import save_test
from .candidates import assessing_context, employee_id_of
from .checklist import lines_of
from .forms import SignOffForm

TESTS_A_PAGE = 20


def _recorded_by(request: HttpRequest) -> QuerySet[SignOff]:
    own = SignOff.objects.filter(saved_by=user_id_of(request)).order_by("-pk")
    return own.select_related("rule_version__rule_set", "saved_by", "enrolment__user")


@require_safe
@assessor_required
def assessing(request: HttpRequest) -> HttpResponse:
    return render(request, "school/assessing/page.html", assessing_context(request))


@shows_or_saves
@assessor_required
def assess(request: HttpRequest, enrolment_id: int) -> HttpResponse:
    theirs = Enrolment.objects.filter(school_class__in=classes_assessed_by(request.user))
    others = theirs.exclude(user=user_id_of(request)).select_related("user", "school_class")
    enrolment = get_object_or_404(others, pk=enrolment_id)
    form = SignOffForm(enrolment, posted(request), assessor=getattr(request.user, "name", ""))
    if enrolment.ended_at or not enrolment.user.is_active:
        school_class = enrolment.school_class
        if not form.is_as_opened:
            if school_class.is_archived and teaches(request.user, school_class.pk):
                return refuse_as_archived(request, school_class)
            raise Http404
        words = _("This trainee is no longer in a running class. Tell its instructor of this test.")
        form.add_error(None, words)
    if form.is_valid():
        words = _("The table test of %(name)s is recorded.") % {"name": enrolment.user.name}
        save_test(request, enrolment, form, words)
        return redirect("school:assessing")
    tests = _recorded_by(request).filter(enrolment=enrolment)
    context = {
        "enrolment": enrolment,
        "employee_id": employee_id_of(enrolment.user),
        "form": form,
        "tests": [(test, lines_of(test.checklist)) for test in tests],
    }
    return render(request, "school/assessing/test.html", context)


@require_safe
@assessor_required
def assessed(request: HttpRequest) -> HttpResponse:
    page = Paginator(_recorded_by(request), TESTS_A_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "tests": [(test, lines_of(test.checklist)) for test in page]}
    return render(request, "school/assessing/recorded.html", context)
