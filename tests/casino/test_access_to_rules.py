"""Walks every route when the rules in it are an instructor's own, and when they cannot be read."""

import pytest
from django.db import models, transaction
from django.test import Client

from tables.houserules.models import RuleSet, RuleVersion
from tests.casino.every_route import routes
from trainer.models import SkillStanding
from trainer.school.models import SchoolClass

# Whoever holds their tokens was given them by the class.
BY_TOKEN = {"school:join", "school:verify"}
LISTS = """home guide:home trainer:home trainer:class_tables school:home school:new_class
    school:class_settings school:people school:my_data tables:lobby tables:listings
    tables:new_private tables:history tables:history_csv wallets:statement houserules:list
    houserules:versions houserules:edit houserules:compare houserules:import"""


@pytest.fixture
def walk(people, path_of, sign_in):
    paths = {
        name: path_of(name, parameters)
        for name, parameters in routes()
        if not name.startswith("admin:") or name.endswith(("changelist", "index"))
    }

    def walk(who):
        client = sign_in(people[who]) if who in people else Client()
        client.raise_request_exception = False
        for name, path in paths.items():
            with transaction.atomic():
                page = client.get(path)
                transaction.set_rollback(True)
            yield name, page

    return walk


@pytest.fixture
def rules(walk):
    return SchoolClass.objects.get(name="Spring").rule_set


@pytest.mark.slow
def test_no_page_names_an_instructors_own_rules_to_a_stranger(walk, rules, instructor):
    RuleSet.objects.filter(pk=rules.pk).update(owner=instructor, name="Spring’s own")

    def naming(who):
        pages = ((name, page) for name, page in walk(who) if not page.streaming)
        return {name for name, page in pages if "Spring’s own" in page.text} - BY_TOKEN

    assert [naming(who) for who in ("visitor", "player", "other instructor")] == [set()] * 3
    assert naming("trainee") >= {"guide:rule_set", "guide:version", "houserules:rules_card"}


@pytest.mark.slow
def test_unreadable_rules_break_no_list_and_their_own_pages_say_why(walk, rules, alice):
    SkillStanding.objects.create(user=alice, rule_set=rules, skill="hand-total")
    models.QuerySet(RuleVersion).filter(rule_set=rules).update(document={"decks": "many"})
    broken, refused = [], set()
    for who in ("visitor", "trainee", "instructor", "admin"):
        for name, page in walk(who):
            if page.status_code == 409:
                refused.add(name)
                assert "decks" in page.text and "cannot be read" in page.text
            if page.status_code >= 500:
                broken.append(f"{name} as {who}: {page.exc_info and page.exc_info[1]!r}")
    assert not broken, "\n".join(broken)
    assert refused >= {"guide:rule_set", "trainer:course", "school:class", "houserules:rules_card"}
    assert refused & set(LISTS.split()) == set()
    assert not [name for name in refused if name.startswith("admin:")]
