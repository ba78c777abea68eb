import pytest

from casino.environment import time_zone
from casino.errors import CannotRun


@pytest.mark.parametrize(
    ("given", "machines", "zone"),
    [("", "Asia/Manila", "Asia/Manila"), ("", None, "UTC"), (" Asia/Tokyo ", "UTC", "Asia/Tokyo")],
)
def test_the_time_zone_is_read(monkeypatch, given, machines, zone):
    monkeypatch.setattr("tzlocal.get_localzone_name", lambda: machines)
    monkeypatch.setenv("CUTCARD_TIME_ZONE", given)
    assert time_zone() == zone


@pytest.mark.parametrize("given", ["Tokyo", "Asia", "../UTC"])
def test_an_unknown_time_zone_is_refused_by_name(monkeypatch, given):
    monkeypatch.setenv("CUTCARD_TIME_ZONE", given)
    with pytest.raises(CannotRun, match="CUTCARD_TIME_ZONE"):
        time_zone()
