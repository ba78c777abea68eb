"""A player's results, a few at a time. They are found by id, which costs the same at any depth."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import QuerySet

from tables.models import RoundResult

PAGE_SIZE = 20
BATCH_SIZE = 50


class Page(NamedTuple):
    """`newer` and `older` are the ids to go on from, if there is anything that way."""

    results: list[RoundResult]
    newer: int | None
    older: int | None


def oldest_first(user_id: int) -> QuerySet[RoundResult]:
    # Given one user, PostgreSQL would walk everybody's results by id. No user has the id 0.
    return RoundResult.objects.filter(user_id__in=[user_id, 0]).order_by("user_id", "id")


def _results_of(user_id: int) -> QuerySet[RoundResult]:
    return oldest_first(user_id).select_related("round__table", "round__shoe", "round__rules")


def page_of(user_id: int, *, before: int | None = None, after: int | None = None) -> Page:
    """Newest first. A place with nothing beyond it gives the newest page."""
    results = _results_of(user_id)
    found: list[RoundResult] = []
    if before is not None:
        found = list(results.filter(id__lt=before).reverse()[:PAGE_SIZE])
    elif after is not None:
        found = list(results.filter(id__gt=after)[:PAGE_SIZE])[::-1]
    found = found or list(results.reverse()[:PAGE_SIZE])
    if not found:
        return Page([], None, None)
    newest, oldest = found[0].pk, found[-1].pk
    return Page(
        found,
        newer=newest if results.filter(id__gt=newest).exists() else None,
        older=oldest if results.filter(id__lt=oldest).exists() else None,
    )


def batches_of(user_id: int) -> Iterator[list[RoundResult]]:
    """Oldest first. Each batch is a query of its own, so a slow reader holds no cursor open."""
    results, after = _results_of(user_id), 0
    while batch := list(results.filter(id__gt=after)[:BATCH_SIZE]):
        yield batch
        after = batch[-1].pk
