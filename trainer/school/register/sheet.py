"""The register as a spreadsheet."""

from collections.abc import Iterator
from typing import Any

from django.contrib.auth import get_user_model
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tables.lib.exports.sheets import Batch, Sheet, Value
from tables.wording.sentences import list_text

from ..overview.summary import yes_or_no
from .filters import no_running_class
from .people import Staff
from .rows import Row, rows_of

PEOPLE_AT_A_TIME = 200


def register_sheet(staff: Staff, people: QuerySet[Any]) -> Sheet:
    headings = [
        _("Name"),
        _("Employee ID"),
        _("Email"),
        _("Running classes"),
        no_running_class(staff.viewer),
        _("Certificate"),
        _("Date of issue"),
        _("Date of expiry"),
        _("House rules"),
        _("Certified on version"),
        _("Briefed on the rules"),
        _("Briefed up to version"),
        _("Briefings owed"),
        _("Briefing due"),
        _("Skills to recheck"),
        _("Recertification due"),
        _("Recertification: exam"),
        _("Recertification: table test"),
    ]

    def batches() -> Iterator[Batch]:
        ids = list(people.values_list("pk", flat=True))
        for start in range(0, len(ids), PEOPLE_AT_A_TIME):
            some = ids[start : start + PEOPLE_AT_A_TIME]
            found = get_user_model().objects.in_bulk(some)
            yield [_values(row) for row in rows_of(staff, (found[pk] for pk in some))]

    return Sheet(_("Staff register"), headings, batches())


def _values(row: Row) -> list[Value]:
    person, held, progress = row.person, row.own_certificate, row.progress
    return [
        person.name,
        person.username,
        person.email,
        list_text(each.school_class.name for each in row.running),
        yes_or_no(not row.running),
        row.status_text,
        held.issued_at if held else None,
        row.expires_on,
        held.rules if held else None,
        row.version,
        row.briefed_on,
        row.briefed_to,
        len(row.owed),
        row.owed[0].due_on if row.owed else None,
        len(row.rechecks),
        progress.recertification.due if progress else None,
        progress.exam_state.text if progress else None,
        progress.test_state.text if progress else None,
    ]
