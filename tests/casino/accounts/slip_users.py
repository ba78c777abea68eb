"""What people do with slips and links."""

import re

from django.contrib.auth import get_user
from django.test import Client

from casino.accounts import reset_mail
from casino.accounts.models import User
from tests.trainer.school.rosters.importing import read_roster
from trainer.school.rosters.importing import import_people

FIRST, SECOND, OWN = "hard-sixteen", "split-those-eights", "nobody-else-knows"
WHY = "You need a new password"


def add_by_roster(school_class, teacher):
    people = read_roster("Name,ID,Email\n山田 花子,hanako,irene@example.com\n".encode())
    import_people(school_class, people, "en", teacher)


def link_in(text):
    return re.search(r"/accounts/activate/\?token=[\w-]+", text)[0]


def new(password):
    return {"new_password1": password, "new_password2": password}


def use(link, password, **more):
    client = Client()
    assert client.post(link, new(password) | more).status_code == 302
    return client


def is_in(client):
    return client.get("/accounts/profile/").status_code == 200


def try_password(username, password):
    client = Client()
    page = client.post("/accounts/login/", {"username": username, "password": password})
    return "in" if get_user(client).is_authenticated else "told" if WHY in page.text else "wrong"


def set_email(client, email, password):
    fields = {"display_name": "Ace", "language": "en", "email": email}
    saved = client.post("/accounts/profile/", fields | {"current_password": password})
    assert saved.status_code == 302


def promote(staff, user, role):
    fields = {"username": user.username, "display_name": "Ace", "language": "en", "role": role}
    fields |= {"is_active": "on", "email": User.objects.get(pk=user.pk).email}
    return staff.post(f"/admin/accounts/user/{user.pk}/change/", fields, follow=True)


def admins_link(staff, user):
    chosen = {"action": "give_password_links", "_selected_action": user.pk}
    return link_in(staff.post("/admin/accounts/user/", chosen).text)


def mail_server(settings, outbox):
    """Gives a function that asks for a reset, and gives the link that was mailed."""
    settings.EMAIL_HOST, settings.PUBLIC_URL = "mail.test", "http://testserver"

    def mailed(username):
        outbox.clear()
        Client().post("/accounts/reset/", {"account": username})
        reset_mail.sender.submit(int).result()
        return link_in(outbox[0].body) if outbox else None

    return mailed
