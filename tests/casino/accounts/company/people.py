"""A trainee whom a roster made, and what the provider says of her."""

import re

from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse

from casino.accounts.models import User
from tests.casino.accounts.office import USERS
from tests.trainer.school.rosters.importing import read_roster
from trainer.school.rosters.importing import import_people

ADDRESS = "hanako@example.com"
BY_ID = {"sub": "s-1", "employee_id": "E0042"}
BY_ADDRESS = {"sub": "s-1", "email": ADDRESS, "email_verified": True}
SLIP_PASSWORD = "hard-sixteen"


def add_by_roster(school_class, username="E0042", address=ADDRESS, name="山田 花子"):
    people = read_roster(f"Name,ID,Email\n{name},{username},{address}\n".encode())
    import_people(school_class, people, "en", school_class.instructor)
    return User.objects.get(username=username)


def who(page):
    """Whom that page's browser is signed in as."""
    user = get_user(page.client)
    return user if user.is_authenticated else None


def slip_from(teacher, user):
    page = teacher.post(reverse("school:reset_trainee", args=[user.enrolments.get().pk]))
    return link_in(page)


def link_in(page):
    found = re.search(r"/accounts/activate/\?token=[\w-]+", page.text)
    return found and found[0]


def use(slip, **more):
    chosen = {"new_password1": SLIP_PASSWORD, "new_password2": SLIP_PASSWORD}
    return Client().post(slip, chosen | more)


def act(boss, action, user, **fields):
    return boss.post(USERS, {"action": action, "_selected_action": user.pk} | fields, follow=True)


def allow(boss, user, meanwhile=lambda: None):
    rows = act(boss, "allow_company_sign_in", user).context["rows"]
    meanwhile()
    seen = [value for _user, value in rows]
    return act(boss, "allow_company_sign_in", user, confirmed="yes", seen=seen)
