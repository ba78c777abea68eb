"""Deleting a version that nothing uses.

A set's newest version always stays, and numbers count on from it, so none is used twice.
"""

from django.db import models
from django.utils.translation import gettext as _

from tables.storage import writing
from tables.wording.names import list_text

from .models import RuleSet, RuleVersion


class VersionInUseError(Exception):
    """Its message says why the version must stay."""


def reason_to_keep(version: RuleVersion) -> str | None:
    if RuleSet.objects.filter(newest=version).exists():
        return _("This is the newest version of its rule set, so it cannot be deleted.")
    if users := _kinds_that_use(version):
        message = _("This version cannot be deleted, because these records use it: %(kinds)s.")
        return message % {"kinds": list_text(users)}
    return None


def delete_version(version: RuleVersion) -> None:
    with writing():
        if reason := reason_to_keep(version):
            raise VersionInUseError(reason)
        # The one way past the append-only guard. Foreign keys still protect the row.
        models.Model.delete(version)


def _kinds_that_use(version: RuleVersion) -> list[str]:
    """Found through the foreign keys, since this package knows no table, round or drill."""
    kinds = {
        str(link.field.model._meta.verbose_name_plural)
        for link in RuleVersion._meta.get_fields(include_hidden=True)
        if isinstance(link, models.ManyToOneRel)
        and link.on_delete is models.PROTECT
        and link.field.model._base_manager.filter(**{link.field.name: version}).exists()
    }
    return sorted(kinds)
