"""Where a file's questions begin, and what each of its columns is used as."""

from functools import cached_property

from django.conf import settings
from django.utils.translation import gettext as _

from trainer.school.sheets.faults import RowRefusal, SheetError, refusal
from trainer.school.sheets.layout import SheetLayout, Wording
from trainer.school.sheets.limits import MAX_MEGABYTES
from trainer.school.sheets.rows import Row

from . import headings
from .headings import FOR_EXAMS, LETTERS, RIGHT, TEXT, WHY, WRONG, use_of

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
        if not used - ({RIGHT} if self.has_choices else set()):
            return
        if self.has_choices:
            # With a letter left out, a number could count either the letters or the columns.
            last = max(used.intersection(LETTERS) | {LETTERS[1]})
            answers = list(LETTERS[: LETTERS.index(last) + 1])
            used |= {RIGHT} if self.columns_of(RIGHT) else set()
        else:
            answers = [WRONG]
        if missing := [part for part in (TEXT, *answers, RIGHT, WHY) if part not in used]:
            raise self._lacks(missing, language)

    def _lacks(self, parts: list[str], language: str) -> SheetError:
        cause = _("No column is used as “%(use)s”. Choose one in the preview, or add one.")
        titles = (in_language(part_titles()[part], language) for part in parts)
        return SheetError(*(RowRefusal(cause % {"use": title}) for title in titles))
