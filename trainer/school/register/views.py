from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ..access import reader_required
from .people import Staff


@require_safe
@reader_required
def register(request: HttpRequest) -> HttpResponse:
    people = Staff(request.user).everyone.order_by("sort_key")
    page = Paginator(people, 50).get_page(request.GET.get("page"))
    return render(request, "school/register/register.html", {"page": page})
