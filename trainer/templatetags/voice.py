"""The microphone and the browser's speech, for any page of the trainer."""

from typing import Any, NamedTuple

from django import template
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tables.houserules.models import RuleVersion
from trainer.course.hands_free.bets import is_hands_free
from trainer.voice import limits
from trainer.voice.model import is_installed

register = template.Library()
register.filter(is_hands_free)


class Trouble(NamedTuple):
    """A reason why the page is not listening, under the name that its script gives it."""

    name: str
    headline: StrOrPromise
    advice: StrOrPromise
    for_admin: StrOrPromise = ""
    commands: tuple[str, ...] = ()


TROUBLES = (
    Trouble(
        "missing",
        _("Voice is not installed"),
        _("This server has no speech model. An admin can add one."),
        _("On the server, run these in Cutcard's source folder, and start it again:"),
        ("pip install '.[voice]'", "cutcard fetch-voice"),
    ),
    Trouble(
        "insecure",
        _("Voice needs HTTPS"),
        _(
            "A browser gives its microphone only to a page on HTTPS or localhost. "
            "An admin can set that up."
        ),
        _("See “HTTPS for a classroom” in docs/deploying.md."),
    ),
    Trouble(
        "refused",
        _("The microphone is blocked"),
        _("Allow it in the browser's settings for this site, and switch it on again."),
    ),
    Trouble("none", _("No microphone was found"), _("Connect one, and switch it on again.")),
    Trouble(
        "lost",
        _("The microphone stopped"),
        _("It may be unplugged, or in use by another app. Switch it on to try again."),
    ),
    Trouble(
        "busy",
        _("The server is too busy to listen"),
        _("Switch the microphone on again in a moment."),
        _("docs/voice.md says how many voices a server can follow."),
    ),
    Trouble(
        "unanswered",
        _("The server did not answer"),
        _("Check the connection and switch the microphone on again, or reload the page."),
    ),
)


@register.inclusion_tag("trainer/voice/microphone.html", takes_context=True)
def microphone(
    context: template.Context, rule_version: RuleVersion | int, speech: bool = True
) -> dict[str, Any]:
    """Once on a page, and in no form. It has the switch for speech too, unless `speech=False`."""
    return {
        "rule_version_id": rule_version if isinstance(rule_version, int) else rule_version.pk,
        "is_installed": is_installed(),
        "is_admin": getattr(context.get("user"), "is_staff", False),
        "patience_seconds": limits.PAGE_PATIENCE_SECONDS,
        "troubles": TROUBLES,
        "with_speech": speech,
    }
