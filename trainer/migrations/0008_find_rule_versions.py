"""Marks, levels, sprints and mistakes get the rule versions of the attempts behind them."""

from collections import defaultdict
from itertools import chain, repeat
from typing import Any

from django.db import migrations
from django.db.models import Count, Max

ANSWERS_FOR_A_LEVEL = 10
RIGHT_FOR_A_LEVEL = 9

Marks = list[list[Any]]


def stamped(marks: Marks, versions_by_level: dict[Any, list[int]], otherwise: int) -> Marks:
    """The marks of a level are of its latest answers. The versions come latest first."""
    left: dict[int, Any] = defaultdict(lambda: repeat(otherwise))
    left |= {level: chain(ids, repeat(ids[-1])) for level, ids in versions_by_level.items()}
    latest_first = [[*[*mark, False][:4], next(left[mark[2]])] for mark in reversed(marks)]
    return latest_first[::-1]


def levels_of(marks: Marks, reached: int, latest_version: int) -> dict[str, int]:
    """A version gets what its own marks earned. What none earned alone goes to the latest."""
    runs: dict[tuple[int, int], list[bool]] = defaultdict(list)
    levels: dict[str, int] = {}
    for is_right, _time, level, _was_interrupted, version in marks:
        run = runs[version, level]
        run.append(is_right)
        if len(run) >= ANSWERS_FOR_A_LEVEL and sum(run[-ANSWERS_FOR_A_LEVEL:]) >= RIGHT_FOR_A_LEVEL:
            levels[str(version)] = max(min(level + 1, reached), levels.get(str(version), 1))
    if reached > max(levels.values(), default=1):
        levels[str(latest_version)] = reached
    return levels


def marked_answers(attempts: Any) -> list[tuple[str, int, bool]]:
    """(kind, version, is_narrow), latest first, without questions that were asked once more."""
    repeated = attempts.exclude(redoes=None).values_list("pk", "given", "redoes__given")
    shown = {pk for pk, given, before in repeated if given == before}
    rows = attempts.order_by("-answered_at", "-pk").values_list(
        "pk", "skill", "kind", "rule_version", "stream"
    )
    return [
        (kind, version, stream == f"practice {skill} {kind}")
        for pk, skill, kind, version, stream in rows
        if pk not in shown
    ]


def stamp_standings(apps: Any, _editor: Any) -> None:
    Attempt = apps.get_model("trainer", "Attempt")
    KindStanding = apps.get_model("trainer", "KindStanding")
    SkillStanding = apps.get_model("trainer", "SkillStanding")
    newest = dict(apps.get_model("houserules", "RuleSet").objects.values_list("pk", "newest"))
    for user, rule_set in list(SkillStanding.objects.values_list("user", "rule_set").distinct()):
        own = {"user": user, "rule_set": rule_set}
        answered = Attempt.objects.filter(**own).exclude(answered_at=None)
        versions = list(answered.values_list("rule_version", flat=True).distinct())
        standings = list(SkillStanding.objects.filter(**own))
        kinds = list(KindStanding.objects.filter(**own))
        for standing in standings:
            is_mixed = len(versions) > 1
            answers = marked_answers(answered.filter(skill=standing.skill)) if is_mixed else []
            latest = answers[0][1] if answers else max(versions, default=newest[rule_set])
            level_of = {
                k.kind: k.recent[-1][2] for k in kinds if k.skill == standing.skill and k.recent
            }
            by_level, by_kind = defaultdict(list), defaultdict(list)
            for kind, version, is_narrow in answers:
                by_kind[kind].append(version)
                if not is_narrow:
                    by_level[level_of.get(kind)].append(version)
            standing.recent = stamped(standing.recent, by_level, latest)
            standing.levels = levels_of(standing.recent, standing.level, latest)
            for row in kinds:
                if row.skill == standing.skill and row.recent:
                    found = {level_of[row.kind]: by_kind[row.kind] or [latest]}
                    row.recent = stamped(row.recent, found, latest)
        SkillStanding.objects.bulk_update(standings, ["recent", "levels"])
        KindStanding.objects.bulk_update(kinds, ["recent"])


def stamp_sprints(apps: Any, _editor: Any) -> None:
    Attempt, Sprint = apps.get_model("trainer", "Attempt"), apps.get_model("trainer", "Sprint")
    for sprint in list(Sprint.objects.select_related("rule_set")):
        asked = Attempt.objects.filter(
            user=sprint.user_id, rule_set=sprint.rule_set_id, stream=f"sprint {sprint.pk}"
        )
        first = asked.order_by("pk").values_list("rule_version", flat=True).first()
        sprint.rule_version_id = first or sprint.rule_set.newest_id
        sprint.save(update_fields=["rule_version"])


def split_mistakes(apps: Any, _editor: Any) -> None:
    """A tally keeps the misses under its example's version. Earlier ones get tallies of their own."""
    Attempt, MistakeTally = (apps.get_model("trainer", n) for n in ("Attempt", "MistakeTally"))
    names = ("user_id", "rule_set_id", "skill", "kind")
    missed = Attempt.objects.filter(is_right=False).values(*names, "mistake", "rule_version")
    groups = defaultdict(list)
    for row in missed.annotate(times=Count("pk"), latest=Max("pk")).order_by("-latest"):
        groups[(*(row[name] for name in names), row["mistake"])].append(row)
    rows = MistakeTally.objects.values("pk", *names, "code", "times", "example__rule_version")
    for tally in list(rows):
        version, times = tally["example__rule_version"], tally["times"]
        about = {name: tally[name] for name in (*names, "code")}
        for row in groups[tuple(about.values())]:
            if row["rule_version"] != version and (moved := min(row["times"], times - 1)):
                MistakeTally.objects.create(
                    **about,
                    rule_version_id=row["rule_version"],
                    times=moved,
                    example_id=row["latest"],
                )
                times -= moved
        MistakeTally.objects.filter(pk=tally["pk"]).update(rule_version=version, times=times)


class Migration(migrations.Migration):
    dependencies = [("trainer", "0007_rule_versions_of_evidence")]

    operations = [
        migrations.RunPython(stamp_standings),
        migrations.RunPython(stamp_sprints),
        migrations.RunPython(split_mistakes),
    ]
