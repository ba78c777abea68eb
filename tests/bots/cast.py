"""Fills a casino with tables of seated, signed-in players, without the cost of signing up."""

import json
import subprocess
import sys
from dataclasses import dataclass, replace

from tests.processes import PATIENCE, ROOT

CHIPS = 1_000_000_00


@dataclass(frozen=True)
class Member:
    user_id: int
    table_id: int
    session: str
    language: str
    is_backer: bool = False


def seat_players(
    environment,
    tables,
    seats=7,
    seconds=None,
    languages=("en", "ja"),
    root=ROOT,
    python=sys.executable,
    backed=0,
):
    """Each table's members. `seconds` sets its clocks; its players speak `languages` in turn.

    The last `backed` tables allow betting behind, and have one more member, who has no spot.
    """
    # An earlier commit's code, which a benchmark runs, takes no `backed`.
    plan = json.dumps([tables, seats, seconds, languages, *([backed] if backed else [])])
    made = subprocess.run(
        [python, "-m", __name__, plan],
        cwd=root,
        env=environment,
        stdout=subprocess.PIPE,
        check=True,
        timeout=PATIENCE + tables,
    )
    return [[Member(*member) for member in table] for table in json.loads(made.stdout)]


def _make_table(seats, seconds, languages, is_backed):
    from django.test import Client

    from casino.accounts.models import User
    from tables.houserules.models import RuleSet
    from tables.houserules.versions import create_rule_set
    from tables.live import service
    from tables.live.management import open_table
    from tables.models import Table
    from tables.wallets import grants

    name = f"Table {Table.objects.count() + 1}"
    clocks = {"bet_seconds": seconds, "turn_seconds": seconds}
    rule_set = RuleSet.objects.first()
    if is_backed:
        house = rule_set.current.house
        rules = replace(house.rules, bettors_per_spot=2)
        rule_set = create_rule_set(name, replace(house, rules=rules))
    table = open_table(Table(name=name, rule_set=rule_set, **clocks))
    for seat in range(seats + is_backed):
        name, language = f"bot{table.pk}-{seat}", languages[seat % len(languages)]
        user = User.objects.create_user(name, display_name=name.title(), language=language)
        grants.adjust(user.pk, CHIPS, reason="A long night", by_id=user.pk, key=name)
        if seat < seats:
            service.sit(table.pk, user.pk)
        client = Client()
        client.force_login(user)
        yield user.pk, table.pk, client.session.session_key, language, seat == seats


def _main(tables, seats, seconds, languages, backed=0):
    from casino.commands import setup_django

    setup_django()
    from casino.server.database import prepare_database
    from tables.lib.storage import writing

    prepare_database()
    with writing():
        kinds = [False] * (tables - backed) + [True] * backed
        print(json.dumps([list(_make_table(seats, seconds, languages, kind)) for kind in kinds]))


if __name__ == "__main__":
    _main(*json.loads(sys.argv[1]))
