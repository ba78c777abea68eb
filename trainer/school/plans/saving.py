"""Saving a class as a plan, and deleting one."""

from datetime import date
from typing import Any

from django.utils import timezone

from tables.lib.locks import exclusively
from trainer.models import Picture

from ..models import JournalEntry, Plan, SchoolClass
from ..models.plans import FORMAT
from ..teaching.shelf import Shelf
from .content import Content


def save_plan(actor: Any, plan: Plan, source: SchoolClass, start: date) -> Plan:
    """Gives a new plan, or a stored one, what the class has now."""
    shelf = Shelf.of_class(source)
    with exclusively("plans"), exclusively("class", source.pk), shelf.exclusively():
        content = Content.of_class(source, start)
        if plan.pk and (plan.source_id, plan.content) == (source.pk, content.to_json()):
            return plan
        plan.source, plan.format, plan.content = source, FORMAT, content.to_json()
        plan.saved_at = timezone.now()
        plan.save()
        plan.pictures.set(
            Picture.objects.filter(name__in=content.material.picture_names).only("pk")
        )
        shelf.log(actor, JournalEntry.Action.PLAN_SAVED, title=plan.name)
    return plan


def delete_plan(actor: Any, plan: Plan) -> None:
    with exclusively("plans"):
        Shelf.of_class(plan.source).log(actor, JournalEntry.Action.PLAN_DELETED, title=plan.name)
        plan.delete()
