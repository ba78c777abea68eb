from .practice import Attempt, DayTally, KindStanding, SkillStanding, Sprint, Tally
from .shifts import Exercise, Shift, ShiftRound
from .teaching import HouseQuestion, Target

__all__ = [
    "Attempt",
    "DayTally",
    "Exercise",
    "HouseQuestion",
    "KindStanding",
    "Shift",
    "ShiftRound",
    "SkillStanding",
    "Sprint",
    "Tally",
    "Target",
]
