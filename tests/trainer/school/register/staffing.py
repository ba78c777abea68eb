"""Using the register as an instructor does."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from trainer.school.models import Briefing, BriefingDuty


def listed(client, **filters):
    rows = client.get(reverse("school:register"), filters).context["rows"]
    return {row.person.username: row for row in rows}


def confirm(client, route, chosen, **changes):
    """Opens the page for the chosen, and sends its form. Returns a function that sends it."""
    shown = client.get(reverse(f"school:{route}"), chosen).context
    form = shown["form"]
    sent = {field.name: field.value() for field in form} | {
        "people": shown["people"],
        "shown": form.school_class.pk,
        "ending": " ".join(str(each.pk) for each in shown["ending"]),
    }
    return lambda: client.post(reverse(f"school:{route}"), sent | changes, follow=True)


def recertify(client, *enrolments, **changes):
    chosen = {"person": [each.user_id for each in enrolments]}
    return confirm(client, "recertify", chosen, **changes)()


def issue(client, enrolment, **more):
    sent = {"expires_on": timezone.localdate() + timedelta(365), **more}
    return client.post(reverse("school:certificates", args=[enrolment.pk]), sent, follow=True)


def ask_for_briefing(enrolment, after=None, **fields):
    before = enrolment.school_class.rule_version
    briefing = Briefing.objects.get_or_create(
        user=enrolment.user, before=before, after=after or before, **fields
    )[0]
    return BriefingDuty.objects.create(
        enrolment=enrolment, briefing=briefing, due_on=timezone.localdate(), is_in_force=True
    )
