"""The one verdict that every scenario ends with. Each fault is a sentence."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import groupby

from tests.faults.casino import CLOCK_SECONDS
from tests.faults.evidence import stale_screens
from tests.faults.record import Outcome, deeds_stored


@dataclass(frozen=True)
class Expected:
    """What a scenario brings about on purpose. `errors` is a pattern for events in the log."""

    errors: str | None = None
    statuses: tuple[int, ...] = ()
    broken_tables: tuple[int, ...] = ()


NOTHING = Expected()


def faults(evidence, expected=NOTHING):
    return [
        *_wrong_moves(evidence),
        *(fault for stored in evidence.rounds for fault in _wrong_clock(stored)),
        *_wrong_rounds(evidence, expected),
        *_wrong_tables(evidence, expected),
        *stale_screens(evidence.screens, evidence.tables, evidence.balances),
        *_complaints(evidence, expected),
    ]


def assert_sound(evidence, expected=NOTHING):
    found = faults(evidence, expected)
    assert not found, "\n".join([f"Faults: {len(found)}.", *found[:20]])


def stored_deeds(evidence):
    return Counter(deed for stored in evidence.rounds for deed in deeds_stored(stored))


def firings(stored):
    """For each time that the clock decided: the index of its first input, and its inputs."""
    by_clock = [(index, made) for index, made in enumerate(stored.inputs) if made["by"] == "clock"]
    for _, group in groupby(by_clock, key=lambda pair: pair[1]["at"]):
        indexes, inputs = zip(*group, strict=True)
        yield indexes[0], inputs


def _wrong_moves(evidence):
    stored, outcomes = stored_deeds(evidence), evidence.record.outcomes
    for deed, answers in outcomes.items():
        acknowledged = answers.count(Outcome.ACKNOWLEDGED)
        if acknowledged > 1:
            yield f"{deed} was acknowledged {acknowledged} times."
        if acknowledged and deed not in stored:
            yield f"{deed} was acknowledged, but is lost."
    for deed in stored:
        if deed not in outcomes:
            yield f"{deed} is stored, but nobody sent it: it was applied twice or made up."
        elif set(outcomes[deed]) == {Outcome.REFUSED}:
            yield f"{deed} was refused, but is stored."


def _wrong_clock(stored):
    """A second firing for one deadline decides for somebody whose own time has not run out."""
    for index, inputs in firings(stored):
        earlier = stored.inputs[:index]
        if any("spot" not in made for made in inputs):
            # The betting clock runs from the first bet.
            starts = earlier[:1] + [made for made in earlier if "spot" not in made]
        else:
            # One player's answer to an offer gives the others no more time.
            starts = [made for made in earlier if "accept" not in made or made["by"] == "clock"]
        had = _time_of(inputs[0]) - max(map(_time_of, starts or inputs))
        is_repeated = len({(made.get("spot"), made.get("bettor")) for made in inputs}) < len(inputs)
        if is_repeated or had < timedelta(seconds=CLOCK_SECONDS):
            yield f"The clock fired twice or early at input {index + 1} of round {stored.number}."


def _time_of(made):
    return datetime.fromisoformat(made["at"])


def _wrong_rounds(evidence, expected):
    for stored in evidence.rounds:
        may_be_broken = stored.table_id in expected.broken_tables
        if stored.status != "settled" and not (may_be_broken and stored.status == "broken"):
            yield f"Round {stored.number} did not finish: it is {stored.status}."


def _wrong_tables(evidence, expected):
    for table_id, table in evidence.tables.items():
        if table.is_out_of_play and table_id not in expected.broken_tables:
            yield f"Table {table_id} was taken out of play."
        if not table.is_out_of_play and table_id in expected.broken_tables:
            yield f"Table {table_id} is damaged, but still in play."
        if (shown := evidence.record.versions[table_id]) > table.version:
            yield f"Table {table_id} was shown at version {shown}, but went back."


def _complaints(evidence, expected):
    if evidence.audit_status != 0 or "Audit passed" not in evidence.audit_output:
        yield f"The audit is not clean:\n{evidence.audit_output}"
    for status, count in evidence.record.odd_answers.items():
        if status not in expected.statuses:
            yield f"The answer to {count} moves was {status}."
    errors = defaultdict(list)
    for event in evidence.events:
        is_error = re.search(r"^\S+ \S+ (ERROR|CRITICAL) |Traceback", event)
        if is_error and not (expected.errors and re.search(expected.errors, event)):
            errors[re.sub(r"[\d/].*", "", event.partition("] ")[2].partition("\n")[0])].append(
                event
            )
    for first, *alike in errors.values():
        yield f"The log has an error, and {len(alike)} more like it:\n{first}"
