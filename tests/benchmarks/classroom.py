"""A class deals while its instructor has the class view open: how long each card takes to show."""

import asyncio
import gc
import json
import random
import subprocess
import sys
import time

from tests.benchmarks.checkouts import HERE
from tests.benchmarks.crowd import Run
from tests.benchmarks.rig import stolen_seconds
from tests.benchmarks.trainees import Dealer, Trainee
from tests.bots.cast import Member
from tests.processes import ROOT

INPUTS_A_SECOND = 2.5
INPUTS_IN_A_ROUND = 40
# As static/school/overview.js polls while nobody sits an exam.
SECONDS_BETWEEN_POLLS = 15
ATTEMPTS_EACH = 500
OVERDUE_ASSIGNMENTS = 5


def enrol(environment, trainees):
    """The class view's address, the instructor, and the trainees, half of whom speak Japanese."""
    command = [sys.executable, "-m", __name__, str(trainees)]
    made = subprocess.run(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, check=True)
    address, *members = json.loads(made.stdout)
    return address, *(Member(*member) for member in members)


async def _deal(dealer, until, latencies):
    """On a schedule that a slow answer does not put back. Lateness counts as waiting."""
    due = time.perf_counter() + random.random() / INPUTS_A_SECOND
    while due < until:
        await asyncio.sleep(due - time.perf_counter())
        await dealer.send()
        latencies.append(time.perf_counter() - due)
        due += random.uniform(0.5, 1.5) / INPUTS_A_SECOND


async def _watch(instructor, address, trainees, until, views):
    while (asked := time.perf_counter()) < until:
        board = await instructor.http.get(address, headers={"HX-Request": "true"})
        views.append(time.perf_counter() - asked)
        if board.raise_for_status().text.count('<tr id="trainee-') != trainees:
            raise RuntimeError(f"The class view lacks trainees:\n{board.text[:1000]}")
        await asyncio.sleep(min(asked + SECONDS_BETWEEN_POLLS, until) - time.perf_counter())


async def measure(server, cast, seconds):
    """The run, and the seconds that each poll of the class view took."""
    address, teacher, *members = cast
    instructor = Trainee(server.url, teacher, HERE)
    dealers = [Dealer(server.url, member, HERE) for member in members]
    (await instructor.http.get(address)).raise_for_status()
    for dealer in dealers:
        await dealer.arrive()
        # Or every round would end at the same moment.
        for _ in range(random.randrange(INPUTS_IN_A_ROUND)):
            await dealer.send()
    # The generator's own pauses are not the server's.
    gc.collect()
    gc.freeze()
    latencies, views, megabytes = [], [], []
    cpu_before, stolen_before = server.cpu_seconds(), stolen_seconds()
    until = time.perf_counter() + seconds
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(_watch(instructor, address, len(dealers), until, views))
        for dealer in dealers:
            tasks.create_task(_deal(dealer, until, latencies))
        while time.perf_counter() < until:
            await asyncio.sleep(seconds / 4)
            megabytes.append(server.megabytes())
        seconds += time.perf_counter() - until
    cpu_share = (server.cpu_seconds() - cpu_before) / seconds
    stolen_share = (stolen_seconds() - stolen_before) / seconds
    for each in (instructor, *dealers):
        await each.leave()
    return Run(latencies, megabytes, cpu_share, stolen_share), views


def _make_class(trainees):
    """Each has a history of drills, an exam, a table test and overdue assignments to be shown."""
    from django.test import Client
    from django.urls import reverse

    from casino.accounts.models import User
    from tables.houserules.models import RuleSet
    from tests.benchmarks.school import copy_rows
    from tests.trainer.school.overview import classes
    from trainer.models import Attempt, DayTally, MistakeTally, SkillStanding
    from trainer.school.models import SchoolClass
    from trainer.school.overview.heat import HeatMap

    instructor = User.objects.create_user("teach", None, display_name="T", role="instructor")
    rules = RuleSet.objects.first()
    taught = SchoolClass.objects.create(
        name="Intake", instructor=instructor, rule_set=rules, rule_version=rules.current
    )
    members = [classes.enrol(taught, f"t{number}") for number in range(trainees)]
    for column in HeatMap(taught).columns[:OVERDUE_ASSIGNMENTS]:
        classes.set_overdue(taught, column.skill.name)
    for member in members:
        classes.sit(member, 90), classes.sign_off(member)
    classes.practise(members[0], ATTEMPTS_EACH)
    for model in (Attempt, SkillStanding, DayTally, MistakeTally):
        copy_rows(model, members[0].user_id)
    yield reverse("school:class", args=[taught.pk])
    for number, user in enumerate([instructor, *(member.user for member in members)]):
        user.language, client = ("en", "ja")[number % 2], Client()
        user.save()
        client.force_login(user)
        yield user.pk, 0, client.session.session_key, user.language


def _main(trainees):
    from casino.commands import setup_django

    setup_django()
    from casino.server.database import prepare_database
    from tables.lib.storage import writing

    prepare_database()
    with writing():
        print(json.dumps(list(_make_class(trainees))))


if __name__ == "__main__":
    _main(int(sys.argv[1]))
