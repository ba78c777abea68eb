"""The ways to answer. Each reads what was sent into the one form that keys are written in."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple
from unicodedata import east_asian_width

from django.utils.translation import gettext as _

from tables.blackjack.formats.spelling import half_width
from tables.blackjack.house.chips import FULL_STACK, ChipSet, Pile
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import stake_of
from tables.blackjack.money import Amount, format_amount, parse_amount
from tables.lib.amounts import display_amount, read_typed_amount
from tables.wording.names import written_total_text
from tables.wording.sentences import labelled, list_text
from trainer.dealing.currency import money, without_sign
from trainer.dealing.notation import Json, Stack

from .exhibits.basic import Picture

Sent = Mapping[str, Sequence[str]]

_TOTAL = re.compile(r"([0-9]{1,3})(?:\s*(?:or|/|,|、|・|か|または|オア|\s)\s*([0-9]{1,3}))?")
_WIDEST_SHORT = 16
_CHIP_COUNT = re.compile(r"[0-9]{0,4}")

MOST_CHIPS_HANDED = 2 * FULL_STACK


def can_be_handed(piles: Stack) -> bool:
    return 0 < sum(pile.chips for pile in piles) <= MOST_CHIPS_HANDED


class UnreadableError(Exception):
    """Its message asks again. It is no miss."""


class Reply(NamedTuple):
    """It is right if its value equals the key. `chips` is what an amount was built from."""

    value: Json
    chips: Stack = ()


class AnswerForm(ABC):
    """`template` is in templates/trainer/answers/."""

    template: ClassVar[str]

    @abstractmethod
    def read(self, sent: Sent) -> Reply:
        """Raises UnreadableError."""

    @abstractmethod
    def words(self, value: Json) -> str:
        """A key or an answer, for a verdict and for an answer sheet."""

    def corrections(self, key: Json, answer: Json) -> list[str]:
        """For an answer of many parts, those that were wrong."""
        return []


def _width(text: str) -> int:
    return sum(2 if east_asian_width(sign) in "WF" else 1 for sign in text)


def _one(sent: Sent, name: str) -> str:
    return sent[name][-1].strip() if sent.get(name) else ""


@dataclass(frozen=True)
class Money(AnswerForm):
    """An amount, typed or built from the chips in `tray`. The key is a decimal string."""

    template = "money"
    house: House
    label: str
    may_type: bool = True
    tray: tuple[Amount, ...] = ()
    # Which chips are wanted, in a line.
    method: str = field(default="", kw_only=True)

    def read(self, sent: Sent) -> Reply:
        typed = _one(sent, "answer")
        if self.may_type and (typed or not self.tray):
            return Reply(format_amount(self._typed(typed)))
        chips = self._built(sent)
        if chips:
            return Reply(format_amount(stake_of(chips)), chips)
        if self.may_type:
            raise UnreadableError(_("Type the amount or build it from the tray first."))
        raise UnreadableError(_("Take the chips from the tray first."))

    def words(self, value: Json) -> str:
        return money(self.house, parse_amount(value))

    def fewest(self, amount: Amount) -> Stack:
        """The cleanest way to make an amount from the tray, or none if its lowest chip cannot."""
        if amount % self.tray[0]:
            return ()
        on_offer = tuple(chip for chip in self.house.chips.chips if chip.value in self.tray)
        return ChipSet(on_offer).stack(amount)

    def _typed(self, typed: str) -> Amount:
        if not typed:
            raise UnreadableError(_("Type the amount first."))
        amount = read_typed_amount(without_sign(typed, self.house.currency))
        if amount is not None and amount >= 0:
            return amount
        example = display_amount(15 * self.house.rules.smallest_chip)
        raise UnreadableError(
            _("Enter an amount in digits, such as %(amount)s.") % {"amount": example}
        )

    def _built(self, sent: Sent) -> Stack:
        piles = []
        for value in reversed(self.tray):
            count = half_width(_one(sent, f"chip-{format_amount(value)}"))
            if not _CHIP_COUNT.fullmatch(count):
                raise UnreadableError(_("Give each colour as a whole number of chips."))
            piles.append(Pile(value, int(count or 0)))
        return tuple(pile for pile in piles if pile.chips)


@dataclass(frozen=True)
class HandTotal(AnswerForm):
    """The key is "17", or for a total that is called both ways, "7/17"."""

    template = "total"
    label: str
    may_be_soft: bool = False

    def read(self, sent: Sent) -> Reply:
        parts = _TOTAL.fullmatch(half_width(_one(sent, "answer")).lower())
        if parts is None or (parts[2] and not self.may_be_soft):
            raise UnreadableError(
                _("Type the total in digits, such as 17, or 7/17 for a soft hand.")
                if self.may_be_soft
                else _("Type one number: the highest total that is not over 21, if there is one.")
            )
        totals = sorted({int(total) for total in parts.groups() if total})
        return Reply("/".join(map(str, totals)))

    def words(self, value: Json) -> str:
        return written_total_text(str(value))


class Option(NamedTuple):
    """`gloss` is small print, such as the reading of an English call."""

    value: str
    label: str
    gloss: str = ""


@dataclass(frozen=True)
class _Options(AnswerForm):
    options: Sequence[Option]

    @property
    def is_wordy(self) -> bool:
        """Whether the options need a line each."""
        return any(_width(option.label) > _WIDEST_SHORT or option.gloss for option in self.options)

    def _label(self, value: str) -> str:
        return next(option.label for option in self.options if option.value == value)

    def _are_options(self, values: Sequence[str]) -> bool:
        return bool(values) and set(values) <= {option.value for option in self.options}


class OneOf(_Options):
    """One tap answers. The key is an option's value."""

    template = "one_of"

    def read(self, sent: Sent) -> Reply:
        value = _one(sent, "answer")
        if not self._are_options([value]):
            raise UnreadableError(_("Choose an answer first."))
        return Reply(value)

    def words(self, value: Json) -> str:
        return self._label(value)


class SomeOf(_Options):
    """The key lists one value or more, in the order of the options."""

    template = "some_of"

    def read(self, sent: Sent) -> Reply:
        values = sent.get("answer", ())
        if not self._are_options(values):
            raise UnreadableError(_("Choose at least one answer first."))
        return Reply([option.value for option in self.options if option.value in values])

    def words(self, value: Json) -> str:
        return list_text(map(self._label, value))


@dataclass(frozen=True)
class InOrder(_Options):
    """The key lists `length` values. It may repeat one, unless `is_each_once`."""

    template = "in_order"
    length: int
    is_each_once: bool = False

    def read(self, sent: Sent) -> Reply:
        values = list(sent.get("answer", ()))
        if len(values) != self.length or not self._are_options(values):
            raise UnreadableError(_("Fill all %(count)s places first.") % {"count": self.length})
        return Reply(values)

    def words(self, value: Json) -> str:
        return " → ".join(map(self._label, value))

    def corrections(self, key: Json, answer: Json) -> list[str]:
        """Steps are whole sentences, so two lists of them would bury the one that matters."""
        if not self.is_each_once:
            return []
        wrong = [
            _("Number %(place)s should be “%(step)s”.") % {"place": place, "step": self._label(due)}
            for place, due, given in zip(self.places, key, answer, strict=True)
            if due != given
        ]
        return wrong[:1]

    @property
    def places(self) -> range:
        return range(1, self.length + 1)


class Item(NamedTuple):
    label: str
    picture: Picture


@dataclass(frozen=True)
class EachOf(_Options):
    """One of the options for each item. The key lists their values, item by item."""

    template = "each_of"
    items: Sequence[Item]

    def read(self, sent: Sent) -> Reply:
        values = [_one(sent, f"answer-{number}") for number in range(1, len(self.items) + 1)]
        if not self._are_options(values):
            raise UnreadableError(_("Answer every line first."))
        return Reply(values)

    def words(self, value: Json) -> str:
        pairs = zip(self.items, value, strict=True)
        return list_text(labelled(item.label, self._label(chosen)) for item, chosen in pairs)

    def corrections(self, key: Json, answer: Json) -> list[str]:
        form = _("%(key)s, not %(answer)s")
        return [
            labelled(item.label, form % {"key": self._label(right), "answer": self._label(given)})
            for item, right, given in zip(self.items, key, answer, strict=True)
            if right != given
        ]
