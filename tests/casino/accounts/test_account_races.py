"""Two requests at once, each held after its check until the other has had the chance to check."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import connection
from django.test import Client

from casino.accounts import activation, admin_forms
from casino.accounts.models import User
from tests.casino.accounts.office import change
from trainer.school.links import activation_path

pytestmark = pytest.mark.django_db(transaction=True)


def race(monkeypatch, module, check_name, *requests):
    check, together = getattr(module, check_name), threading.Barrier(2, timeout=1)

    def check_and_wait(*args):
        result = check(*args)
        with suppress(threading.BrokenBarrierError):
            together.wait()
        return result

    def make(request):
        try:
            return request().status_code
        finally:
            connection.close()

    monkeypatch.setattr(module, check_name, check_and_wait)
    with ThreadPoolExecutor(2) as pool:
        return sorted(pool.map(make, requests))


def test_of_two_admins_who_step_down_together_one_stays(monkeypatch, sign_in, admin):
    other = User.objects.create_superuser("nora", "soft-seventeen", display_name="Nora")
    first, second = sign_in(admin), sign_in(other)
    race(
        monkeypatch,
        admin_forms,
        "is_last_admin",
        lambda: change(first, admin, role="player"),
        lambda: change(second, other, role="player"),
    )
    assert User.objects.admins().count() == 1


def test_an_activation_link_works_once(monkeypatch, alice):
    link, form = (
        activation_path(alice),
        dict.fromkeys(["new_password1", "new_password2"], "hard-16!"),
    )
    requests = [lambda: Client().post(link, form)] * 2
    assert race(monkeypatch, activation, "live_link", *requests) == [302, 404]
