"""Reads the questions in a file, and holds each to what the question form accepts."""

from collections.abc import Iterator
from typing import NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext as _

from trainer.dealing.notation import Json
from trainer.models import HouseQuestion
from trainer.school.sheets.faults import RowError, RowRefusal, SheetError, excerpt, refusal
from trainer.school.sheets.headings import bare_heading
from trainer.school.sheets.rows import Row, is_blank

from ..question_form import LONGEST_WHY, MOST_WRONG, QuestionForm, folded, texts_of
from .cells import as_seen
from .headings import (
    FOR_EXAMS,
    LETTERS,
    RIGHT,
    TEXT,
    WHOLE_HEADER,
    WHY,
    WRONG,
    read_heading,
    use_of,
)
from .keys import letter_named
from .layout import MOST_QUESTIONS, Layout

# Not x or ×, which ticks a box in English and means no in Japanese.
_YES = ("yes", "y", "true", "1", "✓", "✔", "☑", "○", "◯", "〇", "●", "はい", "あり", "有")
_SAYS_SO = ("exam", "exams", "exam only", "exams only", "for exams only", "試験専用", "試験用")
_NO = ("", "no", "n", "false", "0", "-", "☐", "いいえ", "なし", "無")


class Listed(NamedTuple):
    row: int
    versions: dict[str, Json]
    is_for_exams: bool


def questions_in(layout: Layout, encoding: str) -> list[Listed]:
    """Return them all, or raise SheetError with every row that is wrong."""
    layout.check()
    body = [
        row
        for row in layout.below
        if not (layout.repeats_header(row, layout.uses) or row.is_unfilled(layout.uses))
    ]
    if len(body) > MOST_QUESTIONS:
        raise refusal(layout.wording().too_many_rows)
    if not body:
        raise refusal(_("There is no question below the headings."), layout.header_number or None)
    # Some programs end every row but the header with a separator.
    is_padded = len(body) > 1 and len({len(row.cells) for row in body}) == 1
    listed, faults = [], []
    rows_by_text: dict[str, int] = {}
    for row in body:
        try:
            # A stray comma moves every later cell along, and so another answer into the key.
            spare = row.cells[layout.width :]
            if encoding and spare and not (is_padded and is_blank(spare)):
                raise RowError(layout.why_ragged(row))
            if layout.strength(row) == WHOLE_HEADER:
                raise RowError(_("This is another row of headings. Import each list by itself."))
            question = _question(row, layout, _cells(row, layout, is_csv=bool(encoding)))
            texts = texts_of([question.versions])
            first = min(rows_by_text.setdefault(text, row.number) for text in texts)
            if first != row.number:
                cause = _("The same question is in row %(row)s. Reword one, or remove it.")
                raise RowError(cause % {"row": first})
            listed.append(question)
        except RowError as error:
            faults += [RowRefusal(cause, row.number) for cause in error.args]
    if faults:
        raise SheetError(*faults)
    return listed


def _cells(row: Row, layout: Layout, *, is_csv: bool) -> dict[int, str]:
    cells, causes = {}, []
    for column in layout.uses:
        try:
            cells[column] = as_seen(row, column, is_csv=is_csv, width=layout.width)
        except RowError as error:
            causes.append(_about(layout.title(column), str(error)))
    if causes:
        raise RowError(*causes)
    return cells


def _about(title: str, cause: str) -> str:
    return _("Column “%(title)s”: %(cause)s") % {"title": title, "cause": cause}


def _question(row: Row, layout: Layout, cells: dict[int, str]) -> Listed:
    sources = dict(_sources(layout, cells))
    typed = QueryDict(mutable=True)
    typed.update({field: cells[column] for field, column in sources.items()})
    form = QuestionForm(HouseQuestion(versions={}), [], typed)
    if not form.is_valid():
        raise RowError(
            *(
                _about(layout.title(sources[field]), str(cause)) if field in sources else str(cause)
                for field, causes in form.errors.items()
                for cause in causes
            )
        )
    return Listed(row.number, form.versions, _is_for_exams(layout, cells))


def _sources(layout: Layout, cells: dict[int, str]) -> Iterator[tuple[str, int]]:
    """Each field of the question form, with the column that fills it."""
    key = _key(layout, cells) if layout.has_choices else ""
    filled = set()
    for language in layout.languages:
        if key:
            right = layout.columns_of(key, language)
            others = (letter for letter in LETTERS if letter != key)
            wrong = [column for letter in others for column in layout.columns_of(letter, language)]
        else:
            right, wrong = layout.columns_of(RIGHT, language), layout.columns_of(WRONG, language)
        given = [column for column in wrong if cells[column]]
        if len(given) > MOST_WRONG:
            cause = _("A question can have at most %(count)s wrong answers.")
            raise RowError(cause % {"count": MOST_WRONG})
        if key and given:
            filled.add(tuple(layout.uses[column][-1] for column in given))
        for part in (TEXT, WHY):
            yield f"{language}-{part}", layout.columns[use_of(language, part)]
        yield from ((f"{language}-right", column) for column in right)
        for number, column in enumerate(given or wrong[:1], 1):
            yield f"{language}-wrong-{number}", column
    # Otherwise one letter could stand for two different answers.
    if len(filled) > 1:
        raise RowError(_("Fill in the same choices in both languages."))


def _key(layout: Layout, cells: dict[int, str]) -> str:
    """The letter of the right choice, on which every column of right answers must agree."""
    choices: dict[str, list[str]] = {}
    labels = {}
    for letter in LETTERS:
        for column in layout.columns_of(letter):
            # The form refuses what is longer.
            text = cells[column][:LONGEST_WHY]
            choices.setdefault(letter, []).extend([text] if text else [])
            heading = read_heading(layout.heading(column))
            labels[heading.label if heading else bare_heading(layout.heading(column))] = letter
    keys = [cells[column][:LONGEST_WHY] for column in layout.columns_of(RIGHT) if cells[column]]
    named = {letter_named(key, choices, labels): key for key in keys or [""]}
    if len(named) > 1:
        first, second, *_more = map(excerpt, named.values())
        cause = _("The right answers “%(first)s” and “%(second)s” name different choices.")
        raise RowError(cause % {"first": first, "second": second})
    return next(iter(named))


def _is_for_exams(layout: Layout, cells: dict[int, str]) -> bool:
    if FOR_EXAMS not in layout.columns:
        return False
    column = layout.columns[FOR_EXAMS]
    said = folded(cells[column][:LONGEST_WHY])
    if said not in (*_YES, *_SAYS_SO, *_NO):
        cause = _("“%(value)s” could mean yes or no. Write “yes”, or leave it empty.")
        raise RowError(_about(layout.title(column), cause % {"value": excerpt(cells[column])}))
    return said not in _NO
