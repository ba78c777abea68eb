from .assignments import Assignment, Completion
from .classes import Enrolment, SchoolClass
from .exams import Exam, Sitting, SittingQuestion
from .journal import JournalEntry
from .records import Certificate, ClassroomHours, SignOff

__all__ = [
    "Assignment",
    "Certificate",
    "ClassroomHours",
    "Completion",
    "Enrolment",
    "Exam",
    "JournalEntry",
    "SchoolClass",
    "SignOff",
    "Sitting",
    "SittingQuestion",
]
