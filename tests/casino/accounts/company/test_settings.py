import pytest

from casino.environment import OpenId, openid
from casino.errors import CannotRun

ISSUER = "https://id.example.com/realms/staff"


@pytest.fixture
def given(monkeypatch):
    def given(**changes):
        usual = {"ISSUER": ISSUER, "CLIENT_ID": "cutcard", "CLIENT_SECRET": "hunter2"}
        monkeypatch.setenv("CUTCARD_PUBLIC_URL", changes.pop("PUBLIC_URL", "https://a.example.com"))
        for name, value in (usual | changes).items():
            monkeypatch.setenv(f"CUTCARD_OIDC_{name}", value)
        return openid()

    return given


def test_they_are_read(given):
    assert given() == OpenId(ISSUER, "cutcard", "hunter2", "", "login")
    assert "hunter2" not in repr(given())
    assert given(ISSUER="", CLIENT_ID="", CLIENT_SECRET="") is None
    local = given(ISSUER="http://localhost:8080/", ID_CLAIM="employee_id", PROMPT="off")
    assert local == OpenId("http://localhost:8080/", "cutcard", "hunter2", "employee_id", "")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[(name, "") for name in ("ISSUER", "CLIENT_ID", "CLIENT_SECRET", "PUBLIC_URL")],
        ("ISSUER", "id.example.com"),
        ("ISSUER", "http://id.example.com"),
        ("ISSUER", "https://id.example.com:port"),
        ("ISSUER", f"{ISSUER}/.well-known/openid-configuration"),
        ("ISSUER", "https://id.example.com/common/v2.0"),
        ("ID_CLAIM", "preferred_username"),
        ("ID_CLAIM", "email"),
        ("PROMPT", "none"),
    ],
)
def test_one_that_cannot_be_used_is_refused_by_name(given, name, value):
    with pytest.raises(CannotRun, match=name) as refusal:
        given(**{name: value})
    assert "hunter2" not in str(refusal.value)
