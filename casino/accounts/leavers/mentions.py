"""Possible mentions of leavers in free text, and replacing those that an admin confirms.

They are found while the accounts still have their names, and confirmed in the request that
erases those. So nothing has to remember a name.
"""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from django.db.models import JSONField

from casino.accounts.models import User

from .places import Place, places_of_others, unguarded
from .spelling import Span, Spellings


@dataclass(eq=False)
class Passage:
    """Words as they were typed, with all their copies. A JSON field's rows are listed by id."""

    text: str
    about: User | None = None
    copies: dict[int, tuple[Place, set[int]]] = field(default_factory=dict)

    @property
    def titles(self) -> list[str]:
        return list(dict.fromkeys(place.title for place, _ids in self.copies.values()))


@dataclass(frozen=True)
class Mention:
    leaver: User
    passage: Passage
    span: Span

    @property
    def key(self) -> str:
        about = self.passage.about
        return _digest((self.leaver.pk, about and about.pk, self.passage.text, self.span))

    @property
    def pieces(self) -> tuple[str, str, str]:
        """What comes before the name, the name, and what follows."""
        text, (start, end) = self.passage.text, self.span
        return text[:start], text[start:end], text[end:]


def alias_of(user: User) -> str:
    return f"#{user.pk}"


def digest_of(mentions: Collection[Mention]) -> str:
    """Tells whether a page listed just these."""
    return _digest(sorted(mention.key for mention in mentions)) if mentions else ""


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:24]


def mentions_of(leavers: Collection[User]) -> list[Mention]:
    """It reads a great deal, so call it before the write lock is taken."""
    spellings = [(leaver, Spellings(leaver)) for leaver in leavers]

    @cache
    def found_in(text: str) -> list[tuple[User, Span]]:
        return [(leaver, span) for leaver, names in spellings for span in names.found_in(text)]

    passages: dict[tuple[int | None, str], Passage] = {}
    for number, place in enumerate(places_of_others(leavers)):
        for about_id, text, row_id in _texts_in(place):
            if found_in(text):
                passage = passages.setdefault((about_id, text), Passage(text))
                passage.copies.setdefault(number, (place, set()))[1].add(row_id)
    people = User.objects.in_bulk({about_id for about_id, _text in passages if about_id})
    for (about_id, _text), passage in passages.items():
        passage.about = people[about_id] if about_id else None
    return [
        Mention(leaver, passage, span)
        for passage in passages.values()
        for leaver, span in found_in(passage.text)
    ]


def replace(confirmed: Iterable[Mention]) -> None:
    """Inside a write transaction. Words that have been edited meanwhile are left alone."""
    by_passage = defaultdict(list)
    for mention in confirmed:
        by_passage[mention.passage].append(mention)
    for passage, mentions in by_passage.items():
        text = _replaced(passage.text, mentions, alias_of)
        if len(text) > _room_for(passage):
            text = _replaced(passage.text, mentions, lambda _leaver: "#")
        for place, ids in passage.copies.values():
            _rewrite(place, ids, passage, text)


def _replaced(text: str, mentions: list[Mention], alias: Callable[[User], str]) -> str:
    pieces, done = [], 0
    for mention in sorted(mentions, key=lambda each: (each.span[0], -each.span[1])):
        start, end = mention.span
        # Two leavers may share a word.
        if end > done:
            pieces += [text[done:start], alias(mention.leaver)]
            done = end
    return "".join([*pieces, text[done:]])


def _column(place: Place) -> Any:
    return place.rows.model._meta.get_field(place.field)


def _room_for(passage: Passage) -> float:
    """A number can be longer than the name that it replaces."""
    return min(_column(place).max_length or float("inf") for place, _ids in passage.copies.values())


def _texts_in(place: Place) -> Iterator[tuple[int | None, str, int]]:
    rows = place.with_about
    if not isinstance(_column(place), JSONField):
        for about_id, text in sorted(rows.values_list("about_id", place.field).distinct(), key=str):
            yield about_id, text, 0
        return
    for about_id, value, row_id in rows.values_list("about_id", place.field, "pk").iterator():
        for text in _strings(value, place.keys):
            yield about_id, text, row_id


def _rewrite(place: Place, ids: set[int], passage: Passage, new: str) -> None:
    stored = unguarded(place.rows.model)
    if not isinstance(_column(place), JSONField):
        rows = place.with_about.filter(**{place.field: passage.text})
        if place.about:
            rows = rows.filter(about_id=passage.about and passage.about.pk)
        stored.filter(pk__in=rows.values("pk")).update(**{place.field: new})
        return
    # A question's copies are mostly alike, and there may be thousands.
    alike = defaultdict(list)
    for row in stored.select_for_update().only(place.field).in_bulk(ids).values():
        alike[repr(getattr(row, place.field))].append(row)
    for same in alike.values():
        value = _swapped(getattr(same[0], place.field), place.keys, passage.text, new)
        stored.filter(pk__in=[row.pk for row in same]).update(**{place.field: value})


def _strings(value: Any, keys: Collection[str]) -> Iterator[str]:
    match value:
        case dict():
            for key, inner in value.items():
                yield from _strings(inner, () if key in keys else keys)
        case list():
            for inner in value:
                yield from _strings(inner, keys)
        case str() if not keys:
            yield value


def _swapped(value: Any, keys: Collection[str], old: str, new: str) -> Any:
    match value:
        case dict():
            return {
                key: _swapped(inner, () if key in keys else keys, old, new)
                for key, inner in value.items()
            }
        case list():
            return [_swapped(inner, keys, old, new) for inner in value]
    return new if value == old and not keys else value
