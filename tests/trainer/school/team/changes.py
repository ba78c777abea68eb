"""The Team tab's forms, as they are sent."""

from django.urls import reverse


def send(client, name, school_class, person, **fields):
    url = reverse(f"school:{name}", args=[school_class.pk])
    page = client.post(url, {"person": person.pk, **fields}, follow=True)
    school_class.refresh_from_db()
    return page


def ask(client, name, school_class, person):
    return client.get(reverse(f"school:{name}", args=[school_class.pk]), {"person": person.pk})


def hand_over(client, school_class, to, **fields):
    fields = {"former": school_class.instructor_id} | fields
    return send(client, "hand_over", school_class, to, **fields)
