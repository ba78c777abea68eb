"""Reads the questions in a file, and holds each to what the question form accepts."""

from collections.abc import Collection, Iterator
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
from .keys import letter_named, true_or_false, unlabelled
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
    body = layout.body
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
    cells = cells | _without_labels(layout, cells)
    implied = _implied_answers(layout, cells)
    sources = dict(_wording(layout)) | ({} if implied else dict(_answers(layout, cells)))
    typed = QueryDict(mutable=True)
    typed.update({field: cells[column] for field, column in sources.items()} | implied)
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


def _without_labels(layout: Layout, cells: dict[int, str]) -> dict[int, str]:
    """Choices that all begin with their letters would keep them when they are shuffled."""
    changed: dict[int, str] = {}
    for language in layout.languages:
        columns = ((at, letter) for letter in LETTERS for at in layout.columns_of(letter, language))
        letters = {at: letter for at, letter in columns if cells[at]}
        bare = {at: unlabelled(letter, cells[at]) for at, letter in letters.items()}
        if all(bare.values()):
            quoted = {cells[at]: f"Choice {letter}" for at, letter in letters.items()}
            keys = (at for at in layout.columns_of(RIGHT) if cells[at] in quoted)
            changed |= bare | {at: quoted[cells[at]] for at in keys}
    return changed


def _wording(layout: Layout) -> Iterator[tuple[str, int]]:
    """Fields of the question form, each with the column that fills it."""
    for language in layout.languages:
        for part in (TEXT, WHY):
            yield from ((f"{language}-{part}", at) for at in layout.columns_of(part, language))


def _implied_answers(layout: Layout, cells: dict[int, str]) -> dict[str, str]:
    """The form's answers, for a true-or-false question that lists none. Otherwise it is empty."""
    if any(cells[column] for part in (*LETTERS, WRONG) for column in layout.columns_of(part)):
        return {}
    keys = [cells[column] for column in layout.columns_of(RIGHT) if cells[column]]
    verdicts = {key: verdict for key in keys if (verdict := true_or_false(key))}
    if not keys or verdicts.keys() != set(keys):
        if layout.is_true_or_false:
            raise RowError(_("The right answer must be true or false, or ○ or ×."))
        return {}
    _check_agreement({verdict.is_true: key for key, verdict in verdicts.items()}.values())
    implied: dict[str, str] = {}
    for language in layout.languages:
        if cells[layout.columns[use_of(language, TEXT)]]:
            own = [cells[column] for column in layout.columns_of(RIGHT, language)]
            verdict = verdicts[next(filter(None, own + keys))]
            implied |= {f"{language}-right": verdict.right, f"{language}-wrong-1": verdict.wrong}
    return implied


def _check_agreement(different: Collection[str]) -> None:
    if len(different) > 1:
        first, second, *_more = map(excerpt, different)
        cause = _("The right answers “%(first)s” and “%(second)s” name different choices.")
        raise RowError(cause % {"first": first, "second": second})


def _answers(layout: Layout, cells: dict[int, str]) -> Iterator[tuple[str, int]]:
    """As `_wording`, for the answers."""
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
    named = {
        letter_named(key, choices, labels, counts_places=layout.counts_places): key
        for key in keys or [""]
    }
    _check_agreement(named.values())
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
