"""What every answer reads. The ORM would take longer to build these queries than to run them."""

from datetime import date
from typing import Any, TypeVar

from django.db import connection, models

from tables.houserules.models import RuleSet, RuleVersion
from tables.lib.plain_sql import columns, fetch, next_row, rows
from trainer.models import Attempt, DayTally, KindStanding, SkillStanding, Target

Row = TypeVar("Row", bound=models.Model)

# SQLite raises on a larger number.
_LARGEST_ID = 2**63 - 1
_OWN = "WHERE user_id = %s AND rule_set_id = %s"
_RULE_SET = f"""SELECT {columns("s", RuleSet)}, {columns("v", RuleVersion)}
    FROM houserules_ruleset s JOIN houserules_ruleversion v ON v.id = s.newest_id WHERE s.id = %s"""


def _row(model: type[Row], where: str, *values: Any) -> Row | None:
    return next(iter(rows(model, where, *values)), None)


def rule_set(rule_set_id: int) -> RuleSet | None:
    for row in fetch(_RULE_SET, min(rule_set_id, _LARGEST_ID)):
        values = iter(row)
        found = next_row(RuleSet, values)
        found.newest = next_row(RuleVersion, values)
        return found
    return None


def targets(rule_set_id: int, class_ids: list[int]) -> list[Target]:
    """The house's, and those of the classes."""
    theirs = " OR school_class_id = %s" * len(class_ids)
    where = f"WHERE rule_set_id = %s AND (school_class_id IS NULL{theirs})"
    return rows(Target, where, rule_set_id, *class_ids)


def attempt(user_id: int, rule_set_id: int, number: int) -> Attempt | None:
    return _row(Attempt, f"{_OWN} AND id = %s", user_id, rule_set_id, number)


def skill_standing(user_id: int, rule_set_id: int, skill: str) -> SkillStanding | None:
    return _row(SkillStanding, f"{_OWN} AND skill = %s", user_id, rule_set_id, skill)


def kind_standings(user_id: int, rule_set_id: int, skill: str) -> dict[str, KindStanding]:
    found = rows(KindStanding, f"{_OWN} AND skill = %s", user_id, rule_set_id, skill)
    return {row.kind: row for row in found}


def day_tally(user_id: int, rule_set_id: int, skill: str, day: date) -> DayTally | None:
    written = connection.ops.adapt_datefield_value(day)
    return _row(
        DayTally, f"{_OWN} AND skill = %s AND day = %s", user_id, rule_set_id, skill, written
    )
