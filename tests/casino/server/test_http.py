"""What the layers around Django do to a request, over a real connection."""

import re

import httpx
import pytest
from django.conf import settings
from django.templatetags.static import static

from tests.processes import PATIENCE

LIMIT = settings.REQUEST_MAX_BYTES


@pytest.fixture
def http(server):
    with httpx.Client(base_url=server, trust_env=False, timeout=PATIENCE) as client:
        yield client


def in_chunks(size):
    yield from [b"x" * 1024] * (size // 1024)
    yield b"x" * (size % 1024)


def test_a_page_is_compressed_and_under_a_strict_policy(http):
    headers = http.get("/").headers
    assert headers["content-encoding"] == "gzip"
    assert "default-src 'self'" in headers["content-security-policy"]
    assert not re.search(r"unsafe|\*|:", headers["content-security-policy"])


def test_a_versioned_static_file_is_compressed_and_kept(http):
    headers = http.get(static("admin/css/base.css")).headers
    assert headers["content-encoding"] == "gzip"
    assert "immutable" in headers["cache-control"]


def test_an_unversioned_one_is_asked_for_each_time(http):
    assert http.get("/static/admin/css/base.css").headers["cache-control"].startswith("max-age=0")


def test_the_rest_of_the_data_folder_is_not_served(http):
    assert http.get("/static/%2e%2e/%2e%2e/secret-key").status_code == 404


@pytest.mark.parametrize("body", [bytes, in_chunks])
def test_a_body_may_reach_the_limit_but_not_pass_it(http, body):
    # 403: it got as far as Django's CSRF check.
    assert http.post("/accounts/login/", content=body(LIMIT)).status_code == 403
    assert http.post("/accounts/login/", content=body(LIMIT + 1)).status_code == 413


def test_a_large_upload_is_told_the_limit(http):
    response = http.post("/accounts/signup/", files={"file": bytes(20 * LIMIT)})
    assert response.status_code == 413
    assert "The limit is 1.0\N{NO-BREAK SPACE}MB" in response.text


@pytest.mark.parametrize("shelf", ["/school/classes/1/", "/trainer/1/"])
def test_a_file_of_questions_may_be_larger(http, shelf):
    path = f"{shelf}teach/questions/import/"
    assert http.post(path, content=bytes(2 * LIMIT)).status_code == 403
    assert "questions can be at most 5 MB" in http.post(path, content=bytes(8 * LIMIT)).text


def test_a_client_cannot_name_its_own_address_to_escape_the_throttle(http, alice):
    http.get("/accounts/login/")
    form = {"username": "alice", "password": "x", "csrfmiddlewaretoken": http.cookies["csrftoken"]}
    for number in range(5):
        headers = {"X-Forwarded-For": f"127.0.1.{number}"}
        response = http.post("/accounts/login/", data=form, headers=headers)
    assert response.status_code == 429
