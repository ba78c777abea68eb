"""The export with a row for each trainee."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tables.lib.exports.sheets import Batch, Sheet, Value
from trainer.course.progress.mastery import Stage

from ..models import SchoolClass
from .board import Board, Row
from .heat import as_trainee
from .hours import partial_milliseconds, practice_milliseconds
from .readiness import BestSitting, passed_or_not

HOUR = 3_600_000


def yes_or_no(is_so: bool) -> str:
    return pgettext("in an export", "Yes") if is_so else pgettext("in an export", "No")


def summary_sheet(school_class: SchoolClass) -> Sheet:
    exams = dict(school_class.exams.values_list("pk", "title"))
    skills = as_trainee(school_class, school_class.instructor_id).course.skills
    headings = [
        _("Name"),
        _("Employee ID"),
        _("Email"),
        _("Ready for the floor"),
        _("Skills mastered"),
        _("Practice hours"),
        _("Last practice"),
        _("Overdue assignments"),
        _("Live table test"),
        _("Date of the table test"),
        _("Certificate"),
        _("Valid until"),
        _("Practice hours helped by the automatic dealer"),
    ]
    for title in [*exams.values(), *(str(skill.title) for skill in skills)]:
        headings += [title, f"{title} (%)"]

    def batches() -> Iterator[Batch]:
        board, names = Board(school_class), [skill.name for skill in skills]
        for row in board.rows:
            cells = dict(zip((c.skill.name for c in board.heat.columns), row.cells, strict=True))
            values = _standing(row)
            for result in map(row.readiness.results.get, exams):
                values += [_verdict(result), result.percent] if result else [None, None]
            for cell in map(cells.get, names):
                values += [str(cell.stage.label), cell.percent] if cell else [None, None]
            yield [values]

    return Sheet(_("Trainees"), headings, batches())


def _verdict(result: BestSitting) -> str:
    if result.needs_recheck:
        return str(Stage.RECHECK.label)
    return passed_or_not(result.is_passed).text


def _standing(row: Row) -> list[Value]:
    user, readiness = row.enrolment.user, row.readiness
    sign_off, certificate = readiness.sign_off, readiness.certificate
    return [
        user.name,
        user.username,
        user.email,
        yes_or_no(readiness.is_ready),
        row.mastered,
        practice_milliseconds(row.enrolment) * 100 // HOUR / 100,
        row.practised_at,
        row.overdue,
        sign_off.text if sign_off else None,
        readiness.tested_on,
        certificate.text if certificate else None,
        readiness.valid_until,
        partial_milliseconds(row.enrolment) * 100 // HOUR / 100,
    ]
