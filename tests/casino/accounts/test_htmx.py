import pytest
from django.test import Client

HTMX = {"HX-Request": "true", "HX-Current-URL": "http://testserver/tables/3/"}


@pytest.mark.parametrize("url", ["/accounts/profile/", "/admin/"])
def test_someone_signed_out_is_sent_to_sign_in_and_back_to_their_page(client, db, url):
    response = client.post(url, headers=HTMX)
    assert response.status_code == 200
    assert response["HX-Redirect"] == "/accounts/login/?next=/tables/3/"


def test_a_page_of_another_site_is_not_returned_to(client, db):
    headers = HTMX | {"HX-Current-URL": "http://elsewhere.invalid/"}
    response = client.get("/accounts/profile/", headers=headers)
    assert response["HX-Redirect"] == "/accounts/login/?next=/"


def test_other_redirects_are_left_alone(sign_in, alice):
    assert sign_in(alice).get("/accounts/signup/", headers=HTMX).url == "/tables/"


def test_a_stale_csrf_token_reloads_the_page_and_says_why(alice):
    client = Client(enforce_csrf_checks=True)
    client.force_login(alice)
    response = client.post("/accounts/logout/", headers=HTMX)
    assert (response.status_code, response["HX-Refresh"]) == (403, "true")
    assert "This page was out of date" in client.get("/accounts/profile/").text


def test_without_htmx_a_stale_token_gets_a_page(db):
    response = Client(enforce_csrf_checks=True).post("/accounts/login/")
    assert response.status_code == 403
    assert "<html" in response.text
