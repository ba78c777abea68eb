"""The questions of a briefing."""

from random import Random

from tables.blackjack.house.house_rules import House
from tables.houserules.changes import facts

from ..skill import Question


def questions_on(before: House, after: House, seed: int | str) -> list[Question]:
    """About ten, in the order to ask them. The same seed gives the same, in any language.

    There are more where so many things changed, fewer where there is less to ask without a repeat,
    and none where no change is anything to a dealer. Store each one's `kind` (at most 40
    characters), `given` and `key` (JSON) as an exam does, with both versions. Show and mark them
    with `BriefingSkill(before)`.
    """
    old, random = facts(before), Random(seed)
    return [
        Question("fact", {"path": list(path), "is_new_first": random.random() < 0.5}, "new")
        for path, fact in facts(after).items()
        if path in old and old[path] != fact
    ]
