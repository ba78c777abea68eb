from random import Random

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import retarget
from django_htmx.middleware import HtmxDetails

from tables.houserules.models import RuleSet
from tables.signed_in import user_id_of

from .drills import blackjack_payout
from .drills.course import SKILLS
from .forms import WinningsForm
from .models import Attempt
from .practice import Practice

RULE_SETS = RuleSet.objects.select_related("newest")


@require_safe
@login_required
def home(request: HttpRequest) -> HttpResponse:
    context = {"rule_sets": RULE_SETS.offered(), "skill": blackjack_payout.SKILL}
    return render(request, "trainer/home.html", context)


@require_http_methods(["GET", "POST"])
@login_required
@never_cache
def drill(request: HttpRequest, rule_set_id: int, skill: str) -> HttpResponse:
    if skill not in SKILLS:
        raise Http404
    rule_set = get_object_or_404(RULE_SETS, pk=rule_set_id)
    practice = Practice(user_id_of(request), rule_set, SKILLS[skill])
    if request.method == "POST":
        return _answer(request, practice)
    last = _own_attempt(practice, request.GET.get("after", ""))
    if last and last.is_open:
        last = None
    return _show(request, practice, last, was_repeated="repeated" in request.GET)


def _answer(request: HttpRequest, practice: Practice) -> HttpResponse:
    attempt = _own_attempt(practice, request.POST.get("attempt", ""))
    if attempt is None:
        raise Http404
    form = WinningsForm(request.POST, attempt.rule_version.house.currency)
    if attempt.is_open and not form.is_valid():
        return _ask_again(request, practice, attempt, form)
    counted = attempt.is_open and practice.submit(attempt, form.cleaned_data["answer"])
    if HtmxDetails(request):
        return _show(request, practice, attempt, was_repeated=not counted)
    query = {"after": attempt.pk} if counted else {"after": attempt.pk, "repeated": 1}
    return redirect(f"{request.path}?{urlencode(query)}")


def _own_attempt(practice: Practice, number: str) -> Attempt | None:
    is_id = number.isdecimal() and len(number) < 19
    return practice.attempts.filter(pk=int(number)).first() if is_id else None


def _show(
    request: HttpRequest, practice: Practice, last: Attempt | None, *, was_repeated: bool
) -> HttpResponse:
    context = {
        "practice": practice,
        "attempt": practice.open_attempt(Random()),
        "form": WinningsForm(),
        "last": last,
        "was_repeated": was_repeated,
    }
    template = "trainer/turn.html" if HtmxDetails(request) else "trainer/drill.html"
    return render(request, template, context)


def _ask_again(
    request: HttpRequest, practice: Practice, attempt: Attempt, form: WinningsForm
) -> HttpResponse:
    context = {"practice": practice, "attempt": attempt, "form": form}
    if not HtmxDetails(request):
        return render(request, "trainer/drill.html", context)
    # Only the form, so that a slip of the finger does not wipe away the last working.
    return retarget(render(request, "trainer/answer_form.html", context), "#answer-form")
