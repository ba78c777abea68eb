"""Which choice a row's right answer names. If it could name two, it names none."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from trainer.school.sheets.faults import RowError, excerpt

from ..question_form import folded
from .headings import LETTERS

_LABEL = re.compile(
    r"(?:(?:choice|option|answer|選択肢) ?)?[(\[]?(?P<label>[a-f1-6]|[ア-ン])"
    r"(?:\.0|番|[.)\]:、]?|(?:[)\]、] ?|[.:] |[.:](?!\d))(?P<text>.+))"
)
_AMOUNT = re.compile(r"[$¥€£]? ?(\d{1,3}(?:,\d{3})+|\d+)(\.\d+)? ?[%円]?")
_COUNT = re.compile(r"(\d+) ?[^\W\d]+")
_PLACES = {
    label: letter
    for labels in (LETTERS.lower(), "123456")
    for label, letter in zip(labels, LETTERS, strict=True)
}

_WRITTEN_LABELS = (LETTERS, "ＡＢＣＤＥＦ", "123456", "１２３４５６", "アイウエオカ")
_OPPOSITES = ("○ ×", "True False", "Yes No", "はい いいえ", "正 誤", "正しい 誤り")
_LOOK_ALIKES = dict.fromkeys("◯〇", "○") | dict.fromkeys("✕✖☓x", "×")

Choices = Mapping[str, Sequence[str]]


class Verdict(NamedTuple):
    """Its answers are spelt alike, so that neither stands out."""

    is_true: bool
    right: str
    wrong: str


def true_or_false(key: str) -> Verdict | None:
    said = folded(key)
    for true, false in map(str.split, _OPPOSITES):
        for verdict in (Verdict(True, true, false), Verdict(False, false, true)):
            if folded(verdict.right) == _LOOK_ALIKES.get(said, said):
                return verdict
    return None


def unlabelled(letter: str, text: str) -> str:
    """The choice without its own label, as in "B. Box" or "②箱". Empty if it has none."""
    place = LETTERS.index(letter)
    label = "".join(labels[place] for labels in _WRITTEN_LABELS)
    marked = rf"[(（]?[{label}](?:[)）]|[.．:：](?!\d))|{'①②③④⑤⑥'[place]}"
    found = re.fullmatch(rf"(?:{marked})\s*(.+)", text, re.DOTALL | re.IGNORECASE)
    return found[1] if found else ""


def is_bare_number(key: str) -> bool:
    return _amount(folded(key)) in range(1, len(LETTERS) + 1)


def has_figure(text: str) -> bool:
    return any(map(str.isdecimal, text))


def letter_named(
    key: str, choices: Choices, labels: Mapping[str, str], *, counts_places: bool
) -> str:
    """`choices` gives each letter its texts, one for each language that has it.

    `labels` gives the letter of the column that is headed by a label, such as イ. `counts_places`
    is whether the file is known to name its choices by their numbers.
    """
    if not key:
        raise RowError(_("The right answer is missing."))
    said = folded(key)
    quoted = {letter for letter, texts in choices.items() if any(_is(said, text) for text in texts)}
    labelled = _labelled(said, choices, labels)
    named = sorted(quoted | labelled | (_counting(said, choices) if labelled else set()))
    if len(named) == 1 and choices[named[0]]:
        are_figures = any(has_figure(text) for texts in choices.values() for text in texts)
        if quoted or counts_places or not (are_figures and is_bare_number(key)):
            return named[0]
        cause = _(
            "The right answer “%(key)s” could be the number of choice %(letter)s (“%(text)s”), or "
            "a mistyped answer. Write “Choice %(letter)s” if that is meant. If the whole column "
            "gives choices’ numbers, head it “Answer number”."
        )
        text = excerpt(choices[named[0]][0])
        raise RowError(cause % {"key": excerpt(key), "letter": named[0], "text": text})
    if len(named) > 1:
        cause = _(
            "The right answer “%(key)s” is ambiguous: it could mean choice %(first)s "
            "(“%(first_text)s”) or choice %(second)s (“%(second_text)s”). Write "
            "“Choice %(first)s” or “Choice %(second)s”."
        )
        words = {"key": excerpt(key)}
        for name, letter in zip(("first", "second"), named, strict=False):
            words |= {name: letter, f"{name}_text": excerpt(next(iter(choices[letter]), ""))}
        raise RowError(cause % words)
    cause = _(
        "The right answer “%(key)s” is not one of this row’s choices. Give one choice’s letter, "
        "its number from 1, or its text."
    )
    raise RowError(cause % {"key": excerpt(key)})


def _is(said: str, text: str) -> bool:
    """A spreadsheet may have made 2 of "$2.00" in one column and not in the other."""
    amount = _amount(said)
    return said == folded(text) or (amount is not None and amount == _amount(folded(text)))


def _amount(text: str) -> Decimal | None:
    found = _AMOUNT.fullmatch(text)
    return Decimal(found[1].replace(",", "") + (found[2] or "")) if found else None


def _counting(said: str, choices: Choices) -> set[str]:
    """2 may be short for "2 decks"."""
    return {
        letter
        for letter, texts in choices.items()
        for text in texts
        if (found := _COUNT.fullmatch(folded(text))) and Decimal(found[1]) == _amount(said)
    }


def _labelled(said: str, choices: Choices, labels: Mapping[str, str]) -> set[str]:
    found = _LABEL.fullmatch(said)
    if not found:
        return set()
    label = found["label"]
    # イ is the second of アイウ and the first of イロハ, so only a heading says what a kana means.
    letters = {_PLACES.get(label), labels.get(label)}
    return {
        letter
        for letter in choices
        if letter in letters
        and (not found["text"] or found["text"] in map(folded, choices[letter]))
    }
