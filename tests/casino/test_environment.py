from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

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


@pytest.fixture
def under_tz(monkeypatch):
    def under_tz(rule, found="Etc/UTC"):
        monkeypatch.setattr("tzlocal.get_localzone_name", lambda: found)
        monkeypatch.setenv("CUTCARD_TIME_ZONE", "")
        monkeypatch.setenv("TZ", rule)
        return time_zone()

    return under_tz


@pytest.mark.parametrize(
    ("rule", "hours"), [("JST-9", 9), ("JST-09:00", 9), ("<+08>-8", 8), ("HST10", -10), ("UTC0", 0)]
)
def test_a_fixed_offset_in_tz_is_kept(under_tz, rule, hours):
    assert datetime.now(ZoneInfo(under_tz(rule))).utcoffset() == timedelta(hours=hours)


def test_a_name_that_looks_like_a_rule_is_a_name(under_tz):
    assert under_tz("EST5EDT", found="EST5EDT") == "EST5EDT"


@pytest.mark.parametrize("rule", ["IST-5:30", "CET-1CEST,M3.5.0,M10.5.0/3"])
def test_any_other_rule_in_tz_is_refused_and_not_taken_for_utc(under_tz, rule):
    with pytest.raises(CannotRun, match="Set CUTCARD_TIME_ZONE"):
        under_tz(rule)


@pytest.mark.parametrize("given", ["Tokyo", "Asia", "../UTC"])
def test_an_unknown_time_zone_is_refused_by_name(monkeypatch, given):
    monkeypatch.setenv("CUTCARD_TIME_ZONE", given)
    with pytest.raises(CannotRun, match="CUTCARD_TIME_ZONE"):
        time_zone()
