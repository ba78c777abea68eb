"""An instructor's own rules open only for those who have a need for them."""

import pytest
from django.urls import reverse
from django.utils import timezone

from tables.houserules.analysis import analyses
from tables.houserules.versions import save_version
from tables.live.management import open_table
from tables.models import Table
from tests.fixtures import house_with
from trainer.school.classes.founding import found_class
from trainer.school.models import Enrolment


@pytest.fixture
def school_class(instructor, make_rule_set, monkeypatch):
    found = found_class("春の新人", instructor, make_rule_set(), on_a_copy=True)
    # No figure is read here, so one analysis serves every version.
    analysis = analyses.analysis_of_rules(found.rule_version.house.rules)
    monkeypatch.setattr("tables.houserules.views.cards.analysis_of", lambda version: analysis)
    return found


def opens(client, version):
    names = ("guide:version", "houserules:rules_card", "houserules:strategy_card")
    pages = [client.get(reverse(name, args=[version.pk])) for name in names]
    (is_open,) = {page.status_code == 200 for page in pages}
    assert all(("春の新人" in page.text) == is_open for page in pages)
    return is_open


def test_they_open_for_a_member_until_they_leave(school_class, alice, sign_in, client):
    version, trainee = school_class.rule_version, sign_in(alice)
    assert not opens(client, version) and not opens(trainee, version)
    assert client.get(f"/rules/{version.rule_set_id}/").status_code == 404
    Enrolment.objects.create(school_class=school_class, user=alice)
    assert opens(trainee, version)
    assert trainee.get(f"/rules/{version.rule_set_id}/").status_code == 200
    Enrolment.objects.update(left_at=timezone.now())
    assert not opens(trainee, version)


def test_a_guest_reads_the_tables_version_and_those_that_they_played(
    school_class, instructor, alice, bob, player, sign_in, stack
):
    rule_set, first = school_class.rule_set, school_class.rule_version
    table = open_table(Table(name="T", rule_set=rule_set, host=instructor, bet_seconds=600))
    table.guests.add(alice, bob)
    seated, watcher = player(alice, table).sit(), sign_in(bob)
    stack(table, "TS 9H 9D 9C")
    seated.bet("25")
    seated.play_out()
    second = save_version(rule_set, house_with(max_bet="400"))
    assert [opens(seated.client, first), opens(watcher, first)] == [True, False]
    assert opens(seated.client, second) and opens(watcher, second)

    table.guests.clear()
    page = seated.client.get(f"/rules/{rule_set.pk}/")
    assert page.context["version"] == first and "Read the newest" not in page.text
    assert not opens(seated.client, second)
