"""Where a file's questions begin, and what each of its columns is used as."""

from functools import cached_property

from django.conf import settings
from django.utils.translation import gettext as _

from trainer.school.sheets.faults import RowRefusal, SheetError, refusal
from trainer.school.sheets.headings import bare_heading
from trainer.school.sheets.layout import SheetLayout, Wording
from trainer.school.sheets.limits import MAX_MEGABYTES
from trainer.school.sheets.rows import Row

from . import headings
from .headings import FOR_EXAMS, LETTERS, RIGHT, TEXT, WHY, WRONG, use_of
from .keys import has_figure, is_bare_number, true_or_false

# The preview shows every one, and someone has to read it.
MOST_QUESTIONS = 500


def part_titles() -> dict[str, str]:
    return {
        TEXT: _("Question"),
        RIGHT: _("Right answer"),
        WRONG: _("Wrong answer"),
        **{letter: _("Choice %(letter)s") % {"letter": letter} for letter in LETTERS},
        WHY: _("Why it is right"),
    }


def in_language(title: str, language: str) -> str:
    name = dict(settings.LANGUAGES)[language]
    return _("%(part)s (%(language)s)") % {"part": title, "language": name}


class Layout(SheetLayout[str]):
    @staticmethod
    def wording() -> Wording:
        too_large = _("The file is too large: a list of questions can be at most %(size)s MB.")
        too_many_rows = _("The file has too many rows: import at most %(count)s questions at once.")
        return Wording(
            no_file=_("Choose a file of questions."),
            too_large=too_large % {"size": MAX_MEGABYTES},
            too_many_rows=too_many_rows % {"count": MOST_QUESTIONS},
            too_many_cells=_("A sheet claims far too many cells. Copy the list to a new file."),
            several_sheets=_(
                "More than one sheet lists questions (%(sheets)s). Hide the others, or save one "
                "by itself."
            ),
            no_header=_("None: every row is a question"),
        )

    @staticmethod
    def use_titles() -> dict[str, str]:
        titles = {
            use_of(language, part): in_language(title, language)
            for language, _name in settings.LANGUAGES
            for part, title in part_titles().items()
        }
        return titles | {FOR_EXAMS: _("For exams only")}

    @staticmethod
    def strength(row: Row) -> int:
        return headings.strength(row)

    @staticmethod
    def guess_uses(header: Row, rows: list[Row]) -> dict[int, str]:
        return headings.guess_uses(header, rows)

    @property
    def has_main_column(self) -> bool:
        return bool(self.languages)

    @cached_property
    def languages(self) -> list[str]:
        return [code for code, _name in settings.LANGUAGES if use_of(code, TEXT) in self.columns]

    def columns_of(self, part: str, *languages: str) -> list[int]:
        wanted = {use_of(code, part) for code in languages or dict(settings.LANGUAGES)}
        return [column for column, use in self.uses.items() if use in wanted]

    @cached_property
    def has_choices(self) -> bool:
        """Then each column of right answers names a choice, in whichever language."""
        return any(map(self.columns_of, LETTERS))

    @cached_property
    def body(self) -> list[Row]:
        return [
            row
            for row in self.below
            if not (self.repeats_header(row, self.uses) or row.is_unfilled(self.uses))
        ]

    @cached_property
    def _keys(self) -> list[tuple[Row, str]]:
        columns = self.columns_of(RIGHT)
        return [(row, row.cell(at)) for row in self.body for at in columns if row.cell(at)]

    @cached_property
    def is_true_or_false(self) -> bool:
        """Then it needs no other answers, and one column of right answers serves both languages."""
        if self.has_choices or self.columns_of(WRONG):
            return False
        return 2 * sum(bool(true_or_false(key)) for _row, key in self._keys) > len(self._keys)

    @cached_property
    def counts_places(self) -> bool:
        """A heading says so, or every key is such a number and one cannot be a choice's text."""
        titles = (bare_heading(self.heading(column)) for column in self.columns_of(RIGHT))
        if any("番号" in title or "number" in title for title in titles):
            return True
        choices = [column for letter in LETTERS for column in self.columns_of(letter)]
        keys = [(row, key) for row, key in self._keys if any(map(row.cell, choices))]
        return all(is_bare_number(key) for _row, key in keys) and any(
            not any(has_figure(row.cell(at)) for at in choices) for row, _key in keys
        )

    def check(self) -> None:
        """Raises SheetError unless the columns give each language a whole question."""
        if not self.has_main_column:
            cause = _(
                "There is no column of questions. Choose one in the preview, or head one "
                "“Question” or “問題”."
            )
            raise refusal(cause, self.header_number or None)
        may_repeat = self.columns_of(RIGHT if self.has_choices else WRONG)
        if self.has_choices and self.columns_of(WRONG):
            cause = _("Use columns of choices or columns of wrong answers, not both.")
            raise refusal(cause, self.header_number or None)
        for column, use in self.uses.items():
            if column != self.columns[use] and column not in may_repeat:
                raise self.rivals(column, self.columns[use])
        for language, _name in settings.LANGUAGES:
            self._check_language(language)

    def _check_language(self, language: str) -> None:
        used = {part for part in part_titles() if self.columns_of(part, language)}
        shares_a_key = self.has_choices or self.is_true_or_false
        if not used - ({RIGHT} if shares_a_key else set()):
            return
        used |= {RIGHT} if shares_a_key and self.columns_of(RIGHT) else set()
        if self.has_choices:
            # With a letter left out, a number could count either the letters or the columns.
            last = max(used.intersection(LETTERS) | {LETTERS[1]})
            answers = list(LETTERS[: LETTERS.index(last) + 1])
        else:
            answers = [] if self.is_true_or_false else [WRONG]
        if missing := [part for part in (TEXT, *answers, RIGHT) if part not in used]:
            raise self._lacks(missing, language)

    def _lacks(self, parts: list[str], language: str) -> SheetError:
        cause = _("No column is used as “%(use)s”. Choose one in the preview, or add one.")
        titles = (in_language(part_titles()[part], language) for part in parts)
        return SheetError(*(RowRefusal(cause % {"use": title}) for title in titles))
