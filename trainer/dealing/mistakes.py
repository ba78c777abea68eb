"""A learner's mistakes."""

from enum import StrEnum, auto


class MistakeClass(StrEnum):
    """The classes of mistake, the gravest first."""

    MONEY = auto()
    PROTECTION = auto()
    PROCEDURE = auto()
    CALL = auto()
