import pytest

from tables.lib import public_links
from tables.lobby.private import open_private_table


def test_links_use_the_public_address_and_warn_of_one_that_phones_cannot_reach(rf, settings):
    settings.ALLOWED_HOSTS = ["*"]
    hosts = ["localhost:8000", "127.0.0.1", "[::1]:8000", "0.0.0.0", "192.168.1.20:8000"]
    requests = [rf.get("/", headers={"Host": host}) for host in hosts]
    assert list(map(public_links.is_unreachable, requests)) == [True] * 4 + [False]
    assert public_links.public_url(requests[-1], "/a/") == "http://192.168.1.20:8000/a/"
    settings.PUBLIC_URL = "https://school.test"
    assert public_links.public_url(requests[0], "/a/") == "https://school.test/a/"
    assert not public_links.is_unreachable(requests[0])


@pytest.mark.parametrize("public", ["", "http://192.168.1.20:8000"])
def test_an_invitation_is_at_the_public_address(sign_in, alice, make_rule_set, settings, public):
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = public, ["localhost"]
    table = open_private_table(alice.pk, "Ours", make_rule_set())
    page = sign_in(alice).get(table.get_absolute_url(), headers={"Host": "localhost"}).text
    assert f'value="{public or "http://localhost"}/tables/join/{table.invitation}/"' in page
    assert ("works only on this computer" in page) == (not public)
