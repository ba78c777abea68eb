from .manual import Lesson, Picture, Upload
from .practice import Attempt, DayTally, KindStanding, MistakeTally, SkillStanding, Sprint, Tally
from .shifts import Exercise, Shift, ShiftRound
from .teaching import HouseQuestion, Target

__all__ = [
    "Attempt",
    "DayTally",
    "Exercise",
    "HouseQuestion",
    "KindStanding",
    "Lesson",
    "MistakeTally",
    "Picture",
    "Shift",
    "ShiftRound",
    "SkillStanding",
    "Sprint",
    "Tally",
    "Target",
    "Upload",
]
