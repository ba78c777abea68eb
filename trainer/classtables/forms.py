from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from tables.houserules.models import RuleSet, RuleVersion
from tables.lobby.private_views import PrivateTableForm, rules_label
from tables.models import DEALER_SECONDS
from trainer.school.models import SchoolClass, in_the_team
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
        """First their running classes, and then rules for a table that is theirs alone."""
        classes = SchoolClass.objects.filter(in_the_team(instructor.pk)).order_by(
            "is_archived", "-pk"
        )
        classes = classes.select_related("rule_set", "rule_version__rule_set")
        self._offered: dict[str, tuple[RuleSet, RuleVersion | None, SchoolClass | None]] = {}
        choices = []
        for each in classes:
            if not each.is_archived and (version := each.rule_version).is_readable:
                kept = version if each.has_newer_rules else None
                self._offered[value := f"class-{each.pk}"] = each.rule_set, kept, each
                choices.append((value, rules_label(f"{each} · {version}", version.house)))
        for rule_set in RuleSet.objects.offered_to(instructor).readable().select_related("newest"):
            # A table on a class's own copy is that class's, or its host could keep the copy by it.
            on_it = (each for each in classes if each.rule_set_id == rule_set.pk)
            school_class = next(on_it, None) if rule_set.owner_id else None
            if (offer := (rule_set, None, school_class)) not in self._offered.values():
                self._offered[value := str(rule_set.pk)] = offer
                choices.append((value, rules_label(str(rule_set), rule_set.current.house)))
        self.fields["rule_set"] = forms.ChoiceField(
            label=_("Class or rules"),
            choices=choices,
            initial=next(iter(self._offered), None),
            widget=forms.RadioSelect,
            help_text=_("Every instructor of a class can watch and run its tables."),
        )

    def clean_rule_set(self) -> RuleSet:
        chosen = self.cleaned_data
        rule_set, chosen["kept_rules"], chosen["school_class"] = self._offered[chosen["rule_set"]]
        return rule_set


class PassingForm(forms.Form):
    """With no trainee, the shoe goes to the automatic dealer."""

    trainee = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)
    at_once = forms.BooleanField(required=False)
