"""Store practice under two versions as 0.1.0 did, then upgrade.

Usage: python -m tests.releases.evidence, on an empty CUTCARD_DATA.
"""

from datetime import timedelta

from casino.commands import setup_django

AS_RELEASED = [
    ("trainer", "0005_attempt_timing"),
    ("school", "0004_signoff_rule_version"),
    ("houserules", "0005_ruleset_owner"),
]
SKILL, TOP = "blackjack-payout", 4


def store(apps, user_id):
    """Mastery at 3:2, and after it some practice at 6:5. Returns the two versions' ids."""
    from django.utils import timezone

    from tests.fixtures import house_with

    def make(model, **fields):
        return apps.get_model(model).objects.create(**fields)

    rule_set = make("houserules.RuleSet", name="Old rules")
    old, new = (
        make("houserules.RuleVersion", rule_set=rule_set, number=n, document=house.to_mapping())
        for n, house in enumerate([house_with(), house_with(blackjack_pays="6:5")], 1)
    )
    rule_set.newest = new
    rule_set.save()
    own = {"user_id": user_id, "rule_set": rule_set, "skill": SKILL}
    times = (timezone.now() - timedelta(minutes=n) for n in range(100, 0, -1))

    def attempt(version, kind, is_right=True, stream=f"practice {SKILL} ", **more):
        about = {"given": {}, "key": "1", "answer": "1", "answered_at": next(times), **more}
        asked = {"rule_version": version, "kind": kind, "stream": stream}
        return make("trainer.Attempt", **own, **asked, **about, is_right=is_right)

    sprint = make("trainer.Sprint", **own, level=TOP, ends_at=timezone.now(), right=1, answered=1)
    missed = [attempt(old, "easy", False) for _ in range(2)]
    last = [attempt(old, "hard", stream=f"sprint {sprint.pk}") for _ in range(30)][-1]
    # Neither of these left a mark on the skill.
    attempt(new, "hard", stream=f"practice {SKILL} hard")
    attempt(new, "easy", stream="mistakes", redoes=missed[0])
    example = attempt(new, "easy", False)
    hard, easy = [True, 900, TOP], [False, None, 1, True]
    make("trainer.SkillStanding", **own, level=TOP, recent=[easy] * 2 + [hard] * 30 + [easy])
    make("trainer.KindStanding", **own, kind="easy", recent=[easy] * 3)
    make("trainer.KindStanding", **own, kind="hard", recent=[hard] * 10)
    make("trainer.MistakeTally", **own, kind="easy", code="", times=3, example=example)
    taught = {"instructor_id": user_id, "rule_set": rule_set, "rule_version": new}
    school_class = make("school.SchoolClass", name="Old class", **taught)
    asked = {"school_class": school_class, "percent": 80, "due": timezone.localdate()}
    assignment = make("school.Assignment", **asked, skill=SKILL, level=1)
    make("school.Completion", assignment=assignment, user_id=user_id, met_at=last.answered_at)
    make("school.Assignment", **asked, shifts=1, mode="practice")
    return old.pk, new.pk


def check(user_id, old, new):
    from trainer.course.progress.mastery import Mastery
    from trainer.drills.course import all_skills
    from trainer.models import KindStanding, MistakeTally, SkillStanding, Sprint
    from trainer.school.assignments.standing import standings_of
    from trainer.school.models import Assignment, SchoolClass
    from trainer.school.overview.heat import as_trainee

    standing = SkillStanding.objects.get()
    assert [mark[4] for mark in standing.recent] == [old] * 32 + [new]
    assert (standing.recent[0][:4], standing.levels) == ([False, None, 1, True], {str(old): TOP})
    kinds = {row.kind: [mark[4] for mark in row.recent] for row in KindStanding.objects.all()}
    assert kinds == {"easy": [old, old, new], "hard": [old] * 9 + [new]}
    assert dict(MistakeTally.objects.values_list("rule_version", "times")) == {old: 2, new: 1}
    assert Sprint.objects.get().rule_version_id == old
    assert Assignment.objects.get(skill="").money_percent == 80
    for version, expected in ((new, ("recheck", False)), (old, ("mastered", True))):
        SchoolClass.objects.update(rule_version=version)
        school_class = SchoolClass.objects.get()
        stage = Mastery.of(as_trainee(school_class, user_id), all_skills()[SKILL]).stage
        assert (stage, standings_of(user_id, [school_class])[0].is_met) == expected


def main():
    setup_django()
    from django.conf import settings
    from django.core.management import call_command
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    executor = MigrationExecutor(connection)
    executor.migrate(AS_RELEASED)
    apps = executor.loader.project_state(AS_RELEASED).apps
    user_id = apps.get_model(settings.AUTH_USER_MODEL).objects.create(username="old").pk
    versions = store(apps, user_id)
    call_command("migrate", verbosity=0)
    check(user_id, *versions)


if __name__ == "__main__":
    main()
