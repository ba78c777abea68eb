"""Presets, and rules as TOML files."""

import io
import re
import unicodedata

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tables.blackjack.errors import BlackjackError, Problem
from tables.lib.exports.streaming import attachment
from tables.lib.file_readers import read_rules_text, rules_in
from tables.lib.file_text import FileText
from tables.lib.sent import shows_or_saves
from tables.wording.problems import explain_in_file
from tables.wording.routines import check_readings

from ..analysis.analyses import analysis_of_rules
from ..analysis.edges import Edge
from ..editor import starts
from ..editor.import_forms import ImportForm, RereadForm
from ..export import to_toml
from ..models import RuleVersion
from ..presets import all_presets
from ..summaries import main_rules
from .access import allowed_or_owner, allowed_to, version_or_404
from .editor_page import open_editor


@require_safe
@allowed_to("add")
def presets(request: HttpRequest) -> HttpResponse:
    rows = []
    for preset in all_presets():
        rules = preset.house.rules
        rows.append((preset, Edge(analysis_of_rules(rules).house_edge_percent), main_rules(rules)))
    return render(request, "houserules/presets.html", {"rows": rows})


@shows_or_saves
@allowed_to("add")
def import_file(request: HttpRequest) -> HttpResponse:
    if "content" in request.POST and (again := RereadForm(request.POST)).is_valid():
        return _open(request, again, ImportForm(initial=again.cleaned_data))
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        return _open(request, form, form)
    return render(request, "houserules/import.html", {"form": form})


def _open(request: HttpRequest, sent: ImportForm | RereadForm, form: ImportForm) -> HttpResponse:
    """In the editor, or else refused above `form`."""
    name, content = sent.name_and_content()
    rule_set, encoding = sent.cleaned_data["rule_set"], sent.cleaned_data.get("encoding", "")
    text = FileText("", encoding)
    try:
        text = read_rules_text(io.BytesIO(content), encoding)
        read = rules_in(text)
        house = read.house()
        check_readings(house)
    except BlackjackError as error:
        context = {"form": form, "file_name": name, "fault": explain_in_file(error)}
        if error.problem is not Problem.RULES_FILE_TOO_LARGE and not _is_plain(content):
            context["reread"] = RereadForm.holding(name, content, rule_set, text)
        return render(request, "houserules/import.html", context)
    origin = _("Read from %(file)s. Nothing is saved yet.") % {"file": name}
    start = starts.from_house(house, rule_set, name=read.name, origin=origin, note=read.note)
    reread = None if _is_plain(content) else RereadForm.holding(name, content, rule_set, text)
    return open_editor(request, start, rule_set, reread=reread)


def _is_plain(content: bytes) -> bool:
    """No choice of encoding would give it other letters."""
    return content.isascii() and b"\0" not in content


@require_safe
@allowed_or_owner("view", RuleVersion)
def export(request: HttpRequest, pk: int) -> HttpResponse:
    version = version_or_404(request, pk)
    text = to_toml(version.rule_set.name, version.house, version.true_note)
    headers = attachment(_file_name(version), "application/toml; charset=utf-8")
    return HttpResponse(text, headers=headers)


def _file_name(version: RuleVersion) -> str:
    """Letters and digits of any script, and few enough for any file system."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", version.rule_set.name).lower())
    return f"{'-'.join(words)[:50] or 'rules'}-v{version.number}.toml"
