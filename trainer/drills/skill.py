"""What every skill gives and takes. All of it is stored as it is, so all of it is JSON."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any, TypedDict

from tables.blackjack.house import House

Json = Any


class Note(TypedDict):
    """A step of an explanation, or a mistake. It is put into words when it is shown."""

    code: str
    params: dict[str, Json]


def note(code: str, **params: Json) -> Note:
    return {"code": code, "params": params}


@dataclass(frozen=True, slots=True)
class Question:
    """Only `given` may be shown before the answer. `kind` groups questions that are alike."""

    kind: str
    given: dict[str, Json]
    key: Json
    explanation: list[Note]


@dataclass(frozen=True, slots=True)
class Verdict:
    is_right: bool
    mistake: Note | None = None


@dataclass(frozen=True, slots=True)
class Skill:
    name: str
    ask: Callable[[House, Random], Question]
    grade: Callable[[House, Question, Json], Verdict]
