from .assignments import Assignment, Completion, set_for
from .classes import BY_PERSON, Enrolment, FinalStanding, SchoolClass, in_the_team
from .exams import Allowance, Exam, Sitting, SittingQuestion
from .journal import JournalEntry
from .plans import Plan
from .records import Certificate, ClassroomHours, SignOff
from .register import Recertification, Reminder

__all__ = [
    "BY_PERSON",
    "Allowance",
    "Assignment",
    "Certificate",
    "ClassroomHours",
    "Completion",
    "Enrolment",
    "Exam",
    "FinalStanding",
    "JournalEntry",
    "Plan",
    "Recertification",
    "Reminder",
    "SchoolClass",
    "SignOff",
    "Sitting",
    "SittingQuestion",
    "in_the_team",
    "set_for",
]
