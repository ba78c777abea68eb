"""A class's checklist: the stock one for its rules, with what its instructors made of it.

Only the edits are stored, so the items that come from the rules go on following them.
"""

import secrets
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from django.conf import settings

from tables.blackjack.house.house_rules import House

from ..models import Checklist, SchoolClass
from .checklist import (
    ALTERNATIVES,
    IN_EVERY_HOUSE,
    WORDED_BY_THE_RULES,
    Words,
    for_the_reader,
    stock_words,
)

MOST_OWN_ITEMS = 50
_OWN = "own-"


@dataclass
class Entry:
    """`words` holds only what was typed. A language that was emptied shows the other one."""

    item: str
    words: Words = field(default_factory=dict)
    is_removed: bool = False


class Item(NamedTuple):
    """An entry under one house's rules. An item of the class's own has no `stock` words."""

    entry: Entry
    stock: Words

    @property
    def key(self) -> str:
        return self.entry.item

    @property
    def is_own(self) -> bool:
        return not self.stock

    @property
    def follows_the_rules(self) -> bool:
        return not self.is_own and self.key not in IN_EVERY_HOUSE

    @property
    def can_be_reworded(self) -> bool:
        return self.key not in WORDED_BY_THE_RULES

    @property
    def written(self) -> Words:
        return self.stock | self.entry.words if self.can_be_reworded else self.stock

    @property
    def is_reworded(self) -> bool:
        return not self.is_own and self.written != self.stock

    @property
    def is_half_reworded(self) -> bool:
        """Its readers in another language still see the stock words."""
        return self.is_reworded and any(self.written[c] == self.stock[c] for c in self.stock)

    @property
    def words(self) -> Words:
        """In every language."""
        either = next(filter(None, self.written.values()))
        return {code: self.written.get(code) or either for code, _name in settings.LANGUAGES}

    @property
    def text(self) -> str:
        return for_the_reader(self.words)


class OwnChecklist:
    """To change it, read and save it under the lock on its class.

    It keeps the entries that these rules have no use for, in case the rules change back.
    """

    def __init__(self, school_class: SchoolClass, house: House) -> None:
        self.school_class, self.stock = school_class, stock_words(house)
        self.entries = [Entry(**each) for each in checklist_to_json(school_class)]
        self._take_in_the_stock()
        self._as_read = self._to_json()

    def _take_in_the_stock(self) -> None:
        """An item that new rules bring goes where the one that it replaces was."""
        place = 0
        for key in self.stock:
            keys = [entry.item for entry in self.entries]
            if key not in keys:
                same = next((each for each in ALTERNATIVES if key in each), ())
                place = next((keys.index(each) for each in same if each in keys), place)
                self.entries.insert(place, Entry(key))
            place = [entry.item for entry in self.entries].index(key) + 1
        # New rules may take away all that was left, and a test needs something to mark.
        if not self.items:
            for entry in self.entries:
                entry.is_removed &= entry.item not in self.stock

    def _listed(self, *, is_removed: bool) -> list[Item]:
        return [
            Item(entry, self.stock.get(entry.item, {}))
            for entry in self.entries
            if entry.is_removed == is_removed
            and (entry.item in self.stock or entry.item.startswith(_OWN))
        ]

    @property
    def items(self) -> list[Item]:
        return self._listed(is_removed=False)

    @property
    def removed(self) -> list[Item]:
        return self._listed(is_removed=True)

    @property
    def is_full(self) -> bool:
        return sum(item.is_own for item in self.items) >= MOST_OWN_ITEMS

    def find(self, key: str) -> Item | None:
        return next((item for item in self.items + self.removed if item.key == key), None)

    def add(self, written: Words) -> Item:
        """The same words sent twice are one item."""
        for item in self.items + self.removed:
            if item.is_own and item.written == written:
                return item
        self.entries.append(Entry(_OWN + secrets.token_hex(4), written))
        return Item(self.entries[-1], {})

    def reword(self, item: Item, written: Mapping[str, str]) -> None:
        item.entry.words = {c: text for c, text in written.items() if text != item.stock.get(c)}

    def key_before(self, item: Item) -> str:
        """Empty for the first. One that was removed has the place that it would come back to."""
        shown = {each.key for each in self.items}
        earlier = self.entries[: self.entries.index(item.entry)]
        return next((entry.item for entry in reversed(earlier) if entry.item in shown), "")

    def move(self, item: Item, after: str) -> None:
        """To the top if `after` is empty."""
        if after in (item.key, self.key_before(item)):
            return
        self.entries.remove(item.entry)
        keys = [entry.item for entry in self.entries]
        self.entries.insert(keys.index(after) + 1 if after else 0, item.entry)

    def _to_json(self) -> list[dict[str, Any]]:
        return [asdict(entry) for entry in self.entries]

    def save(self) -> bool:
        """False if nothing was changed."""
        if is_changed := self._to_json() != self._as_read:
            restore_checklist(self.school_class, self._to_json())
        return is_changed


def checklist_to_json(school_class: SchoolClass) -> list[dict[str, Any]]:
    """For `restore_checklist`, in any class under any rules. It is empty for the stock one.

    What instructors typed is under the key `words`.
    """
    stored = Checklist.objects.filter(school_class=school_class).values_list("entries", flat=True)
    return stored.first() or []


def restore_checklist(school_class: SchoolClass, saved: list[dict[str, Any]]) -> None:
    """Replaces the class's checklist with one from `checklist_to_json`."""
    if saved:
        Checklist.objects.update_or_create(school_class=school_class, defaults={"entries": saved})
    else:
        Checklist.objects.filter(school_class=school_class).update(entries=[])
