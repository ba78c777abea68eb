from enum import StrEnum, auto


class Event(StrEnum):
    """Things that happened at one moment are listed in this order."""

    ENROLLED = auto()
    ASSIGNMENT_COMPLETED = auto()
    EXAM_PASSED = auto()
    BRIEFING_PASSED = auto()
    TABLE_TEST_PASSED = auto()
    TABLE_TEST_FAILED = auto()
    CERTIFICATE_ISSUED = auto()
    RECERTIFIED = auto()
    CERTIFICATE_SUSPENDED = auto()
    CERTIFICATE_REINSTATED = auto()
    CERTIFICATE_REVOKED = auto()
