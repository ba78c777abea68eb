"""The trainee's share of a shift's work, when the automatic dealer does the rest."""

from collections.abc import Iterable

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from trainer.dealing.notation import Json
from trainer.seat.options import Automatic


class Share(TextChoices):
    WHOLE = "whole", pgettext_lazy("a trainee's part of a shift", "The whole job")
    NO_TOTALS = "no_totals", pgettext_lazy("a trainee's part of a shift", "All but the totals")
    NO_DEALING = "no_dealing", pgettext_lazy("a trainee's part of a shift", "Totals, take and pay")
    TAKE_AND_PAY = (
        "take_and_pay",
        pgettext_lazy("a trainee's part of a shift", "Take and pay alone"),
    )

    @classmethod
    def leaving(cls, automatic: Iterable[str]) -> "Share":
        left = set(automatic)
        return next(share for share in cls if set(share.automatic) == left)

    @classmethod
    def of(cls, options: Json) -> "Share":
        """From the stored options of a shift or an assignment."""
        return cls.leaving((options or {}).get("automatic", ()))

    @property
    def automatic(self) -> tuple[Automatic, ...]:
        return _AUTOMATIC[self]

    @property
    def is_partial(self) -> bool:
        return self is not Share.WHOLE

    @property
    def what_was_automatic(self) -> str:
        return str(_WHAT_WAS_AUTOMATIC.get(self, ""))


_AUTOMATIC = {
    Share.WHOLE: (),
    Share.NO_TOTALS: (Automatic.TOTALS,),
    Share.NO_DEALING: (Automatic.DEALING,),
    Share.TAKE_AND_PAY: (Automatic.DEALING, Automatic.TOTALS),
}
_WHAT_WAS_AUTOMATIC = {
    Share.NO_TOTALS: _("The automatic dealer announced the totals."),
    Share.NO_DEALING: _("The automatic dealer handled the cards and made the calls."),
    Share.TAKE_AND_PAY: _(
        "The automatic dealer handled the cards, made the calls and announced the totals."
    ),
}
