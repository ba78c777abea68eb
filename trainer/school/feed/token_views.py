"""Where an admin makes and revokes the feed's tokens."""

from uuid import uuid4

from django import forms
from django.contrib import messages
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.lib.public_links import public_url
from tables.lib.sent import posted, shows_or_saves

from ..access import admin_required
from ..models import FeedToken
from . import tokens


class TokenForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("The system that will use it"), max_length=80)
    request_key = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)


@shows_or_saves
@admin_required
def manage(request: HttpRequest) -> HttpResponse:
    form, secret = TokenForm(posted(request)), None
    if form.is_valid():
        secret = tokens.make(request.user, **form.cleaned_data)
        if secret is None:
            messages.info(request, _("That token was made already, and cannot be shown again."))
            return redirect("school:feed_tokens")
        form = TokenForm()
    listed = FeedToken.objects.select_related("made_by")
    context = {
        "form": form,
        "secret": secret,
        "tokens": listed.order_by(F("revoked_at").desc(nulls_first=True), "-pk"),
        "json_url": public_url(request, reverse("school:feed_json")),
        "csv_url": public_url(request, reverse("school:feed_csv")),
    }
    return render(request, "school/feed/tokens.html", context)


@shows_or_saves
@admin_required
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(FeedToken, pk=token_id)
    if request.method != "POST":
        return render(request, "school/feed/revoke.html", {"token": token})
    tokens.revoke(request.user, token)
    messages.success(request, _("The token of %(name)s is revoked.") % {"name": token.name})
    return redirect("school:feed_tokens")
