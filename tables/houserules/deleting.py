"""Deleting a version that nothing uses.

A set's newest version always stays, and numbers count on from it, so none is used twice.
"""

from typing import Any, cast

from django.db import models
from django.dispatch import Signal
from django.utils.translation import gettext as _

from tables.lib.locks import exclusively
from tables.wording.sentences import list_text

from .models import RuleSet, RuleVersion

# Sent with `version`. A receiver returns the rows that point at it but need not keep it, as
# querysets by model and field name, and lets go of them on `version_deleting`.
finding_leftovers = Signal()
# Sent with `version` inside the deleting transaction.
version_deleting = Signal()

Leftovers = dict[tuple[type[models.Model], str], models.QuerySet[Any]]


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
    with exclusively("rules"):
        if reason := reason_to_keep(version):
            raise VersionInUseError(reason)
        version_deleting.send(RuleVersion, version=version)
        # The one way past the append-only guard. Foreign keys still protect the row.
        models.Model.delete(version)


def _kinds_that_use(version: RuleVersion) -> list[str]:
    """Found through the foreign keys, since this package knows no table, round or drill."""
    leftovers: Leftovers = {}
    for _receiver, found in finding_leftovers.send(RuleVersion, version=version):
        leftovers |= cast(Leftovers, found)
    kinds = set()
    for link in RuleVersion._meta.get_fields(include_hidden=True):
        if isinstance(link, models.ManyToOneRel) and link.on_delete is models.PROTECT:
            model, name = link.field.model, link.field.name
            rows = model._base_manager.filter(**{name: version})
            if (model, name) in leftovers:
                rows = rows.exclude(pk__in=leftovers[model, name])
            if rows.exists():
                kinds.add(str(model._meta.verbose_name_plural))
    return sorted(kinds)
