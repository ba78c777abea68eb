"""A trainee leaves a class, and takes their data."""

import json

from django.urls import reverse

from tests.pages import body_of


def download(client):
    return json.loads(body_of(client.get(reverse("school:my_data"))))


def leave(teacher, enrolment):
    teacher.post(reverse("school:remove_trainee", args=[enrolment.pk]), follow=True)
    enrolment.refresh_from_db()
