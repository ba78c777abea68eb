from .practice import Attempt, DayTally, KindStanding, SkillStanding, Sprint, Tally
from .teaching import HouseQuestion, Target

__all__ = [
    "Attempt",
    "DayTally",
    "HouseQuestion",
    "KindStanding",
    "SkillStanding",
    "Sprint",
    "Tally",
    "Target",
]
