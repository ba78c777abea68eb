"""A question as it stands on paper, where options have letters and answers are written in."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase

from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from tables.wording.sentences import labelled, list_text

from ..answers import EachOf, HandTotal, InOrder, Money, OneOf, Option, SomeOf
from ..exhibits.basic import Exhibit, in_words, piles_text
from ..exhibits.chip_film import ChipFilm
from ..skill import Kind, Posed, Question, Skill

_BLANK = "_" * 12


@dataclass(frozen=True)
class Entry:
    """It keeps the language that it is first read in."""

    house: House
    skill: Skill
    kind: Kind
    question: Question
    number: int = 0

    @cached_property
    def posed(self) -> Posed:
        return self.skill.pose(self.house, self.kind.name, self.question.given)

    @property
    def working(self) -> Sequence[Exhibit]:
        steps = self.skill.explain(self.house, self.kind.name, self.question.given).steps
        return [step for step in steps if not isinstance(step, ChipFilm)]

    @property
    def lettered(self) -> list[tuple[str, Option]]:
        form = self.posed.form
        options = form.options if isinstance(form, OneOf | SomeOf | InOrder) else ()
        return list(zip(ascii_uppercase, options, strict=False))

    @property
    def instruction(self) -> str:
        match self.posed.form:
            case OneOf():
                return _("Circle one letter.")
            case SomeOf():
                return _("Circle every letter that applies.")
            case InOrder():
                return _("Write the letters in order.")
            case EachOf():
                return _("Circle one answer for each.")
        return ""

    @property
    def key_text(self) -> str:
        form, key = self.posed.form, self.question.key
        letters = {option.value: letter for letter, option in self.lettered}
        match form:
            case OneOf():
                return f"({letters[key]}) {form.words(key)}"
            case SomeOf():
                return list_text(f"({letters[value]}) {form.words([value])}" for value in key)
            case InOrder():
                return " → ".join(f"({letters[value]}) {form.words([value])}" for value in key)
            case Money() if piles := self.skill.proper_chips(self.house, self.question):
                words = {"amount": form.words(key), "chips": piles_text(self.house, piles)}
                return _("%(amount)s (for example, %(chips)s)") % words
        return form.words(key)

    @property
    def exhibit_lines(self) -> list[str]:
        return "\n".join(in_words(each, self.house) for each in self.posed.exhibits).splitlines()

    @property
    def offered(self) -> list[str]:
        """The options, or the lines that each need one, with their pictures in words."""
        form = self.posed.form
        if isinstance(form, EachOf):
            options = " / ".join(option.label for option in form.options)
            told = (f"{item.label} [{item.picture.text(self.house)}]" for item in form.items)
            return [labelled(line, options) for line in told]
        return [" - ".join(filter(None, (one.label, one.gloss))) for _letter, one in self.lettered]

    @property
    def choice_lines(self) -> list[str]:
        if not self.lettered:
            return self.offered
        return [
            f"({letter}) {text}"
            for letter, text in zip(ascii_uppercase, self.offered, strict=False)
        ]

    @property
    def answer_lines(self) -> list[str]:
        """Where the answer goes, in plain text."""
        form = self.posed.form
        if isinstance(form, Money | HandTotal):
            return [labelled(form.label, _BLANK)]
        blanks = [" → ".join(["___"] * form.length)] if isinstance(form, InOrder) else []
        return [self.instruction, *self.choice_lines, *blanks]
