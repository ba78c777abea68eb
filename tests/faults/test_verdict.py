"""A verdict that cannot fail would pass every scenario. This spoils a real run, in every way."""

import asyncio
from copy import deepcopy

import pytest

from tests.faults.crowd import playing
from tests.faults.evidence import gather
from tests.faults.record import Outcome, deeds_stored
from tests.faults.verdict import assert_sound, faults, firings
from tests.faults.waiting import until

pytestmark = pytest.mark.slow


def clocked(evidence):
    return next(stored for stored in evidence.rounds if any(firings(stored)))


def played(evidence):
    """A round whose last input is a player's."""
    return next(stored for stored in evidence.rounds if isinstance(stored.inputs[-1]["by"], int))


def answers(evidence):
    return evidence.record.outcomes[next(deeds_stored(played(evidence)))]


def drop_a_move(evidence):
    played(evidence).inputs.pop()


def double_a_move(evidence):
    inputs = played(evidence).inputs
    inputs.append(inputs[-1])


def change_a_bet(evidence):
    played(evidence).inputs[0]["amount"] += 1


def acknowledge_twice(evidence):
    answers(evidence).append(Outcome.ACKNOWLEDGED)


def refuse_what_is_stored(evidence):
    answers(evidence)[:] = [Outcome.REFUSED]


def fire_twice(evidence):
    stored = clocked(evidence)
    index, (made, *_) = next(firings(stored))
    stored.inputs.insert(index, made)


def fire_early(evidence):
    stored = clocked(evidence)
    _, (made, *_) = next(firings(stored))
    made["at"] = stored.inputs[0]["at"]


def leave_a_round_open(evidence):
    evidence.rounds[-1].status = "open"


def freeze_a_screen(evidence):
    evidence.screens[0].version -= 1


def freeze_a_balance(evidence):
    evidence.screens[0].balance = 1


def take_a_table_out(evidence):
    evidence.tables[evidence.screens[0].table_id].is_out_of_play = True


def forget_a_version(evidence):
    evidence.record.versions[evidence.screens[0].table_id] += 1


def answer_500(evidence):
    evidence.record.odd_answers[500] += 1


def log_a_traceback(evidence):
    evidence.events.append("Traceback (most recent call last):\n  File ...")


TAMPERING = {
    drop_a_move: "was acknowledged, but is lost",
    double_a_move: "applied twice",
    change_a_bet: "nobody sent it",
    acknowledge_twice: "was acknowledged 2 times",
    refuse_what_is_stored: "was refused, but is stored",
    fire_twice: "The clock fired twice",
    fire_early: "The clock fired twice or early",
    leave_a_round_open: "did not finish",
    freeze_a_screen: "is stale: it shows version",
    freeze_a_balance: "is stale: it shows a balance",
    take_a_table_out: "was taken out of play",
    forget_a_version: "went back",
    answer_500: "was 500",
    log_a_traceback: "The log has an error",
}


def test_the_verdict_passes_a_quiet_night_and_names_each_tampering(sqlite_casino):
    casino = sqlite_casino
    tables, database = casino.seat(tables=2), casino.database

    async def scenario():
        await casino.add_server().start()
        async with playing(casino, tables, slow_tables=0) as crowd:
            # The others at its table bet, and the clock closes the bets.
            crowd.players[1].dawdling = 1
            await until(lambda: any(any(firings(r)) for r in database.rounds()), "a clock fired")
            await crowd.make_moves(10, crowd.table_ids[1:])
            return await gather(casino, crowd)

    evidence = asyncio.run(scenario())
    assert_sound(evidence)

    for tamper, words in TAMPERING.items():
        spoilt = deepcopy(evidence)
        tamper(spoilt)
        assert words in " ".join(faults(spoilt)), tamper.__name__

    with database.transaction() as connection:
        connection.execute("UPDATE wallets_wallet SET balance = balance + 1 WHERE kind = 'bank'")
    audit = casino.audit()
    evidence.audit_status, evidence.audit_output = audit.returncode, audit.stdout
    assert "The audit is not clean" in " ".join(faults(evidence))
