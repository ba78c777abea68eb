from typing import Any

from django import forms
from django.db.models import F
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from tables.houserules.models import RuleSet, RuleVersion
from tables.lobby.private_views import PrivateTableForm, rules_label
from tables.models import DEALER_SECONDS
from trainer.school.models import SchoolClass
from trainer.seat.dealing import Mode

from .service import MODES

PATIENCE = (30, DEALER_SECONDS, 120, 300)


def _patience() -> list[tuple[int, str]]:
    return [
        (count, ngettext("%(count)s second", "%(count)s seconds", count) % {"count": count})
        for count in PATIENCE
    ]


class ModeForm(forms.Form):
    mode = forms.TypedChoiceField(
        label=_("Mode"),
        choices=[(mode, mode.label) for mode in MODES],
        coerce=Mode,
        initial=Mode.PRACTICE,
        widget=forms.RadioSelect,
        help_text=_("Practice explains a mistake once it is made. Guided also shows what is due."),
    )


class ClassTableForm(ModeForm, PrivateTableForm):
    dealer_seconds = forms.TypedChoiceField(
        label=_("Time allowed for a move"),
        choices=_patience,
        coerce=int,
        initial=DEALER_SECONDS,
        help_text=_("If the dealer stalls for longer, the automatic dealer finishes the round."),
    )

    def offer_for(self, instructor: Any) -> None:
        """First the versions that their classes keep, where those are no longer the newest."""
        running = SchoolClass.objects.filter(instructor=instructor, is_archived=False)
        behind = running.exclude(rule_version=F("rule_set__newest"))
        self._offered: dict[str, tuple[RuleSet, RuleVersion | None]] = {}
        choices = []
        for each in behind.select_related("rule_set", "rule_version__rule_set"):
            if (version := each.rule_version).is_readable:
                self._offered[value := f"class-{each.pk}"] = each.rule_set, version
                choices.append((value, rules_label(f"{each} · {version}", version.house)))
        for rule_set in RuleSet.objects.offered_to(instructor).readable().select_related("newest"):
            self._offered[value := str(rule_set.pk)] = rule_set, None
            choices.append((value, rules_label(str(rule_set), rule_set.current.house)))
        self.fields["rule_set"] = forms.ChoiceField(
            label=_("Rules"),
            choices=choices,
            initial=next(iter(self._offered), None),
            widget=forms.RadioSelect,
        )

    def clean_rule_set(self) -> RuleSet:
        rule_set, self.cleaned_data["kept_rules"] = self._offered[self.cleaned_data["rule_set"]]
        return rule_set


class PassingForm(forms.Form):
    """With no trainee, the shoe goes to the automatic dealer."""

    trainee = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)
    at_once = forms.BooleanField(required=False)
