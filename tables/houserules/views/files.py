"""Presets, and rules as TOML files."""

import re
import unicodedata

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_safe

from tables.blackjack.errors import BlackjackError
from tables.blackjack.rules_file import read_rules_file
from tables.wording.problems import explain_in_file

from .. import starts
from ..analyses import analysis_of_rules
from ..edges import Edge
from ..export import to_toml
from ..models import RuleSet, RuleVersion
from ..presets import all_presets
from ..summaries import main_rules
from .access import allowed_or_owner, allowed_to, owner_of_version, version_or_404
from .editor_page import open_editor


class ImportForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("Rules file"),
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".toml,.txt"}),
    )
    rule_set = forms.ModelChoiceField(
        RuleSet.objects.offered(),
        label=gettext_lazy("Rule set to open it in"),
        empty_label=gettext_lazy("New rule set"),
        required=False,
    )


@require_safe
@allowed_to("add")
def presets(request: HttpRequest) -> HttpResponse:
    rows = []
    for preset in all_presets():
        rules = preset.house.rules
        rows.append((preset, Edge(analysis_of_rules(rules).house_edge_percent), main_rules(rules)))
    return render(request, "houserules/presets.html", {"rows": rows})


@require_http_methods(["GET", "HEAD", "POST"])
@allowed_to("add")
def import_file(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        upload, rule_set = form.cleaned_data["file"], form.cleaned_data["rule_set"]
        try:
            read = read_rules_file(upload)
            house = read.house()
        except BlackjackError as error:
            form.add_error("file", explain_in_file(error))
        else:
            origin = _("Read from %(file)s. Nothing is saved yet.") % {"file": upload.name}
            start = starts.from_house(
                house, rule_set, name=read.name, origin=origin, note=read.note
            )
            return open_editor(request, start, rule_set)
    return render(request, "houserules/import.html", {"form": form})


@require_safe
@allowed_or_owner("view", owner_of_version)
def export(request: HttpRequest, pk: int) -> HttpResponse:
    version = version_or_404(pk)
    return HttpResponse(
        to_toml(version.rule_set.name, version.house, version.note),
        content_type="application/toml; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, _file_name(version))},
    )


def _file_name(version: RuleVersion) -> str:
    """Letters and digits of any script, and few enough for any file system."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", version.rule_set.name).lower())
    return f"{'-'.join(words)[:50] or 'rules'}-v{version.number}.toml"
