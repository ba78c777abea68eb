"""Sittings under rules that gave the exam other keys. They neither pass it nor use an attempt."""

from collections.abc import Iterable

from tables.houserules.models import RuleVersion
from trainer.course.keys import Keys
from trainer.dealing.notation import Json
from trainer.drills.course import skill_called

from ..models import Enrolment, Sitting


def has_other_keys(keys: Keys, version_id: int, terms: Json) -> bool:
    """An audition takes every skill."""
    if version_id == keys.version.pk:
        return False
    asked = [skill_called(section["skill"]) for section in terms["sections"]]
    return bool(keys.changed(version_id, None if terms["audition"] else asked))


def still_counting(version: RuleVersion, sittings: Iterable[Sitting]) -> list[Sitting]:
    keys = Keys(version)
    return [s for s in sittings if not has_other_keys(keys, s.rule_version_id, s.terms)]


def outdated_among(enrolments: Iterable[Enrolment], sittings: Iterable[Sitting]) -> set[Sitting]:
    """Each sitting is judged by the version of its own enrolment, which must be among them."""
    versions = {each.pk: each.rule_version for each in enrolments}
    keys = {version: Keys(version) for version in set(versions.values())}
    return {
        each
        for each in sittings
        if has_other_keys(keys[versions[each.enrolment_id]], each.rule_version_id, each.terms)
    }
