"""The four table routines, each an ordered checklist that a house can edit."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from hashlib import sha256

from ..errors import MalformedError, Problem, quoted
from ..formats.kinds import Choice, Keyed, ListOf, ShortText

FEWEST_STEPS, MOST_STEPS = 3, 12
LONGEST_STEP = 100
LANGUAGES = ("en", "ja")


class Routine(StrEnum):
    OPENING = auto()
    SHUFFLE = auto()
    RELIEF = auto()
    CLOSING = auto()


class Proviso(StrEnum):
    """A rule that a stock step follows. Without the rule, the step is passed over."""

    CONTINUOUS = auto()
    APPROVAL = auto()
    BURN = auto()
    RELIEF_BURN = auto()


_STOCK: Mapping[Routine, Mapping[str, Proviso | None]] = {
    Routine.OPENING: {
        "unlock_tray": None,
        "count_tray": None,
        "report_difference": None,
        "sign_slip": None,
        "check_faces": None,
        "check_backs": None,
        "wash": None,
        "load_shuffler": Proviso.CONTINUOUS,
    },
    Routine.SHUFFLE: {
        "call_shuffle": None,
        "await_approval": Proviso.APPROVAL,
        "shuffle": None,
        "offer_cut": None,
        "cut": None,
        "place_cut_card": None,
        "load_shoe": None,
        "burn": Proviso.BURN,
    },
    Routine.RELIEF: {
        "tap": None,
        "finish": None,
        "clear_hands": None,
        "change_places": None,
        "burn": Proviso.RELIEF_BURN,
    },
    Routine.CLOSING: {
        "tell_players": None,
        "call_floor": None,
        "count_tray": None,
        "sign_slip": None,
        "lock_tray": None,
    },
}


@dataclass(frozen=True)
class RoutineStep:
    """A stock step has its name in `stock`, and words only where the house has reworded it."""

    routine: Routine
    stock: str = ""
    en: str = ""
    ja: str = ""

    @property
    def proviso(self) -> Proviso | None:
        return _STOCK[self.routine].get(self.stock)

    @cached_property
    def code(self) -> str:
        """Names it in pages and stored records, and tells nothing of its place in the list.

        A stock step keeps it through any rewording, and the house's own while its English stays.
        """
        own = "" if self.stock else self.en or self.ja
        return sha256(f"{self.routine}/{self.stock}/{own}".encode()).hexdigest()[:12]

    def own_words(self, language: str) -> str:
        """Empty where the stock words serve. A step written in one language shows in both."""
        words, other = (self.ja, self.en) if language == "ja" else (self.en, self.ja)
        return words if words or self.stock else other


Checklist = tuple[RoutineStep, ...]

STOCK_CHECKLISTS: Mapping[Routine, Checklist] = {
    routine: tuple(RoutineStep(routine, name) for name in names)
    for routine, names in _STOCK.items()
}


def check_unalike(readings: Iterable[str]) -> None:
    """A trainee could not tell which of two such steps was meant. An empty reading is unknown."""
    first_at: dict[str, int] = {}
    for number, words in enumerate(readings, 1):
        plain = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", words).casefold()))
        if words and first_at.setdefault(plain, number) != number:
            error = MalformedError(Problem.STEPS_ALIKE, first=first_at[plain], second=number)
            raise error.within(number)


class _Step(Keyed):
    def __init__(self, routine: Routine) -> None:
        words = dict.fromkeys(LANGUAGES, ShortText(LONGEST_STEP))
        super().__init__({"step": Choice(tuple(_STOCK[routine])), **words})
        self.routine = routine

    def read(self, value: object) -> RoutineStep:
        given = super().read(value)
        if not any(given.values()):
            raise MalformedError(Problem.EMPTY_STEP)
        return RoutineStep(self.routine, given.pop("step", ""), **given)

    def write(self, value: RoutineStep) -> dict[str, object]:
        written = {"step": value.stock, "en": value.en, "ja": value.ja}
        return {key: words for key, words in written.items() if words}


class _Checklist(ListOf):
    def read(self, value: object) -> Checklist:
        steps: Checklist = super().read(value)
        if len(steps) > MOST_STEPS or sum(not step.proviso for step in steps) < FEWEST_STEPS:
            raise MalformedError(Problem.STEP_COUNT, lowest=FEWEST_STEPS, highest=MOST_STEPS)
        for number, step in enumerate(steps, 1):
            if step.stock and any(other.stock == step.stock for other in steps[: number - 1]):
                raise MalformedError(Problem.REPEATED_STEP, step=quoted(step.stock)).within(number)
        for language in LANGUAGES:
            check_unalike(step.own_words(language) for step in steps)
        return steps


class _Checklists(Keyed):
    def read(self, value: object) -> dict[Routine, Checklist]:
        given = super().read(value).items()
        return {routine: steps for routine, steps in given if steps != STOCK_CHECKLISTS[routine]}


CHECKLISTS = _Checklists({routine: _Checklist(_Step(routine)) for routine in Routine})
