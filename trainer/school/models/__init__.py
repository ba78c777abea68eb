from .assignments import Assignment
from .classes import Enrolment, SchoolClass
from .exams import Exam, Sitting, SittingQuestion
from .records import Certificate, ClassroomHours, SignOff

__all__ = [
    "Assignment",
    "Certificate",
    "ClassroomHours",
    "Enrolment",
    "Exam",
    "SchoolClass",
    "SignOff",
    "Sitting",
    "SittingQuestion",
]
