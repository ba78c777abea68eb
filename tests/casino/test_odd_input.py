"""What SQLite lets by and PostgreSQL refuses is never answered with a 500."""

import pytest
from django.core.exceptions import BadRequest
from django.urls import reverse

from tables.houserules.models import Draft
from tests.races import on_postgresql


def test_a_nul_in_a_cookie(client, db):
    response = client.get(reverse("tables:lobby"), headers={"Cookie": r'sessionid="12345678\000"'})
    assert response.status_code in (302, 400)


def test_a_nul_in_a_filter(sign_in, admin):
    response = sign_in(admin).get("/admin/accounts/user/", {"role__exact": "a\0"})
    assert response.status_code in (200, 400)


@on_postgresql
def test_a_nul_in_json(admin):
    with pytest.raises(BadRequest, match="NUL"):
        Draft.objects.create(key="a", typed={"name": "a\0"}, saved_by=admin)


def test_a_username_that_grows_when_it_is_folded(client, db):
    response = client.post(reverse("accounts:login"), {"username": "ß" * 150, "password": "x"})
    assert response.status_code == 200
