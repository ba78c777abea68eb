"""The search for a person in a long list."""

from typing import TypeVar

from django.contrib.auth import get_user_model
from django.db.models import Model, QuerySet
from django.http import HttpRequest

Row = TypeVar("Row", bound=Model)


def sought_in(request: HttpRequest) -> str:
    return request.GET.get("q", "").strip()


def narrowed(rows: QuerySet[Row], sought: str, user: str = "user") -> QuerySet[Row]:
    """`user` is the path from a row to its person."""
    named = get_user_model().objects.matching(sought)
    return rows.filter(**{f"{user}__in": named}) if sought else rows
