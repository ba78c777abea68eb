"""Why a file is refused."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

MOST_FAULTS_SHOWN = 50


@dataclass(frozen=True)
class RowRefusal:
    cause: str
    row: int | None = None

    def __str__(self) -> str:
        if self.row is None:
            return self.cause
        return _("Row %(row)s: %(cause)s") % {"row": self.row, "cause": self.cause}


class SheetError(Exception):
    def __init__(self, *faults: RowRefusal) -> None:
        super().__init__(*faults)
        self.faults = faults

    def lines(self) -> list[str]:
        lines = [str(fault) for fault in self.faults[:MOST_FAULTS_SHOWN]]
        if more := len(self.faults) - len(lines):
            lines.append(_("Further faults not listed: %(count)s.") % {"count": more})
        return lines


class RowError(Exception):
    """One row is wrong, and the others can still be checked. Its argument is the cause."""


def refusal(cause: str, row: int | None = None) -> SheetError:
    return SheetError(RowRefusal(cause, row))


def excerpt(text: str) -> str:
    """Enough of a cell to find it by, and safe to print on a terminal."""
    shown = "".join(sign if sign.isprintable() else "?" for sign in text[:60])
    return shown + ("…" if len(text) > len(shown) else "")
