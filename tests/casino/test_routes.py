"""Rules that hold for every route of the site."""

import re

import pytest
from django.urls import URLResolver, get_resolver


def routes(resolver=None, prefix=""):
    for pattern in (resolver or get_resolver()).url_patterns:
        route = prefix + str(pattern.pattern)
        yield from routes(pattern, route) if isinstance(pattern, URLResolver) else [route]


@pytest.mark.sample(1)
@pytest.mark.parametrize("number", ["987654", "9" * 30])
def test_a_number_that_names_nothing_is_not_found(sign_in, admin, number):
    client = sign_in(admin)
    numbered = [route for route in routes() if "<int:" in route]
    assert len(numbered) > 15
    for route in numbered:
        path = "/" + re.sub(r"<[^>]+>", "1", re.sub(r"<int:\w+>", number, route))
        statuses = {client.get(path).status_code, client.post(path).status_code}
        assert 404 in statuses, path
