from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tables.blackjack.house.house_rules import House
from tables.houserules.models import RuleSet, RuleSetQuerySet
from tables.lib.sent import posted
from tables.lib.signed_in import user_id_of
from tables.live import service
from tables.live.management import change_table
from tables.live.refusals import RefusalError
from tables.live.snapshot import display_names
from tables.live.state import TableState
from tables.lobby import private
from tables.models import Table
from tables.wording.names import house_name, limits_text
from tables.wording.rules import blackjack_line


def rules_label(name: str, house: House) -> str:
    limits = limits_text(house.limits.least, house.limits.most)
    return f"{name} · {limits} · {blackjack_line(house.rules)}"


class RuleSetField(forms.ModelChoiceField[RuleSet]):
    def label_from_instance(self, rule_set: RuleSet) -> str:
        return rules_label(house_name(rule_set.name), rule_set.current.house)


class PrivateTableForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Table name"), max_length=40)
    rule_set = RuleSetField(
        RuleSet.objects.none(),
        label=gettext_lazy("Rules"),
        widget=forms.RadioSelect,
    )

    def offer(self, rule_sets: RuleSetQuerySet) -> None:
        """Those that can be read, with the first of them chosen."""
        field, readable = cast(RuleSetField, self.fields["rule_set"]), rule_sets.readable()
        field.queryset, field.initial = readable.select_related("newest"), readable.first()


@login_required
def new(request: HttpRequest) -> HttpResponse:
    user_id = user_id_of(request)
    name = _("%(name)s’s table") % {"name": display_names({user_id})[user_id]}
    initial = {"name": name}
    form = PrivateTableForm(posted(request), initial=initial)
    form.offer(RuleSet.objects.offered())
    if form.is_valid():
        try:
            table = private.open_private_table(user_id, **form.cleaned_data)
            service.sit(table.pk, user_id)
        except RefusalError as error:
            form.add_error(None, str(error.message))
        else:
            return redirect(f"{table.get_absolute_url()}#invite")
    return render(request, "tables/new_private.html", {"form": form})


@require_safe
@never_cache
def join(request: HttpRequest, invitation: str) -> HttpResponse:
    table = Table.objects.filter(invitation=invitation, is_open=True).first()
    if table is None:
        return render(request, "tables/no_invitation.html", status=404)
    if request.user.is_authenticated:
        private.admit(table, user_id_of(request))
        return redirect(table)
    invited = _("You are invited to “%(table)s”. Sign up or sign in to join it.")
    messages.info(request, invited % {"table": table})
    return redirect(reverse("accounts:signup", query={"next": request.path}))


@require_POST
@login_required
def close(request: HttpRequest, table_id: int) -> HttpResponse:
    table = get_object_or_404(Table, pk=table_id, host_id=user_id_of(request))
    change_table(table.pk, {"is_open": False})
    messages.success(
        request, _("“%(table)s” closes as soon as no round is in play.") % {"table": table}
    )
    # A host who has a bet down stays to play it.
    is_playing = table.host_id in TableState.read(table.pk).bettors.values()
    return redirect(table if is_playing else "tables:lobby")
