"""What a compliance officer would ask about, counted by the register's own filters."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ..need import Need
from ..register.filters import Filters, expires_within
from ..register.people import Staff
from ..register.topics import DAYS_BEFORE_EXPIRY
from ..register.views import register_path


def needs_of(user: Any) -> list[Need]:
    if user.can_teach or not user.reads_every_record:
        return []
    concerns = {
        _("Certificate suspended"): {"certificate": "suspended"},
        _("Certificate expired"): {"certificate": "expired"},
        _("Owes a briefing"): {"briefing": "owed"},
        _("Recertification overdue"): {"recertification": "overdue"},
        expires_within(DAYS_BEFORE_EXPIRY): {"expires": str(DAYS_BEFORE_EXPIRY)},
    }
    staff, needs = Staff(user), []
    for title, chosen in concerns.items():
        if count := Filters(staff, chosen).people.count():
            people = ngettext("%(count)s person", "%(count)s people", count) % {"count": count}
            needs.append(Need(title, people, _("See who"), register_path(chosen)))
    return needs
