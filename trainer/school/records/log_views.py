"""The log, for those who read every record and may have no way into the admin site."""

from django import forms
from django.contrib.auth import get_user_model
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_safe

from ..access import reader_of_all_required
from ..fields import DayField
from ..journal_words import particulars_of
from ..models import JournalEntry
from ..models.journal import actions

ENTRIES_A_PAGE = 50


class LogFilter(forms.Form):
    q = forms.CharField(label=_("Name or ID"), required=False, max_length=150)
    event = forms.ChoiceField(
        label=capfirst(pgettext_lazy("in the log", "event")),
        choices=lambda: [("", _("Every event")), *sorted(actions(), key=lambda one: str(one[1]))],
        required=False,
    )
    since = DayField(label=pgettext_lazy("in the log", "From"), required=False)
    until = DayField(label=pgettext_lazy("in the log", "To"), required=False)

    def entries(self) -> QuerySet[JournalEntry]:
        entries = JournalEntry.objects.select_related("actor", "subject").order_by("-pk")
        if not self.is_valid():
            return entries.none()
        given = self.cleaned_data
        if given["q"]:
            people = get_user_model().objects.matching(given["q"])
            entries = entries.filter(Q(actor__in=people) | Q(subject__in=people))
        lookups = {"event": "action", "since": "made_at__date__gte", "until": "made_at__date__lte"}
        return entries.filter(**{how: given[name] for name, how in lookups.items() if given[name]})


@require_safe
@reader_of_all_required
def log(request: HttpRequest) -> HttpResponse:
    form = LogFilter(request.GET)
    page = Paginator(form.entries(), ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    teaches = getattr(request.user, "can_teach", False)
    context = {
        "form": form,
        "page": page,
        "entries": [(entry, particulars_of(entry, quotes_questions=teaches)) for entry in page],
    }
    return render(request, "school/records/log.html", context)
