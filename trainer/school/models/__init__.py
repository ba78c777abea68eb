from .assignments import Assignment, Completion, set_for
from .briefings import (
    Adoption,
    Arrival,
    Briefing,
    BriefingAttempt,
    BriefingDuty,
    BriefingQuestion,
    Recheck,
)
from .classes import BY_PERSON, Enrolment, FinalStanding, SchoolClass, in_the_team
from .exams import Allowance, Exam, Sitting, SittingQuestion
from .feed import FeedEntry, FeedToken
from .journal import JournalEntry
from .plans import Plan
from .records import Certificate, Checklist, ClassroomHours, SignOff
from .register import Recertification, Reminder
from .team import Handover, SlipHolder

__all__ = [
    "BY_PERSON",
    "Adoption",
    "Allowance",
    "Arrival",
    "Assignment",
    "Briefing",
    "BriefingAttempt",
    "BriefingDuty",
    "BriefingQuestion",
    "Certificate",
    "Checklist",
    "ClassroomHours",
    "Completion",
    "Enrolment",
    "Exam",
    "FeedEntry",
    "FeedToken",
    "FinalStanding",
    "Handover",
    "JournalEntry",
    "Plan",
    "Recertification",
    "Recheck",
    "Reminder",
    "SchoolClass",
    "SignOff",
    "Sitting",
    "SittingQuestion",
    "SlipHolder",
    "in_the_team",
    "set_for",
]
