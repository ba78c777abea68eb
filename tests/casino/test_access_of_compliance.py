"""Walks every route as a compliance officer, and watches what the database is told to write."""

import re
from html import unescape
from urllib.parse import urlsplit

from django.db import connection, transaction
from django.urls import resolve

from tests.casino.access_rules import COMPLIANCE, rule_for
from tests.casino.every_route import routes
from trainer.school.models import SchoolClass

(OFFICER,) = COMPLIANCE
WRITE = re.compile(r'\s*(?:INSERT(?: OR \w+)? INTO|UPDATE|DELETE FROM) "?(\w+)', re.IGNORECASE)
# Like anyone, they may sign out, play and practise. Those routes are about their own account.
OF_THEIR_OWN = re.compile(
    r"django_session|accounts_user|(tables|wallets)_\w+|houserules_analysis"
    r"|trainer_(attempt|skillstanding|sprint|shift\w*)"
)


def ask(client, method, path):
    """The response, and the tables that were written to. The writes are undone."""
    written, cookies = set(), client.cookies.output(header="", attrs=[])

    def watch(execute, sql, *more):
        written.update(WRITE.findall(sql)[:1])
        return execute(sql, *more)

    with transaction.atomic(), connection.execute_wrapper(watch):
        response = getattr(client, method)(path)
        transaction.set_rollback(True)
    client.cookies.load(cookies)
    return response, written


def faults_of_a_record_page(page, join_tokens):
    main = page[page.find("<main") : page.find("</main>")]
    if re.search(r'method="post"|hx-post', main):
        yield "has a form that posts"
    if any(token in page for token in join_tokens):
        yield "shows a join link"
    for link in re.findall(r'(?:href|action)="(/[^"]*)"', main):
        path = urlsplit(unescape(link)).path
        if not path.startswith("/static/") and OFFICER not in rule_for(resolve(path).view_name):
            yield f"leads to {path}"


def test_no_request_changes_a_record_and_no_page_offers_to(people, sign_in, path_of):
    client, faults, read, own_writes = sign_in(people[OFFICER]), [], set(), set()
    join_tokens = list(SchoolClass.objects.values_list("join_token", flat=True))
    for name, parameters in routes():
        # The other walk shows that one wrapper keeps everyone but admins out of these.
        if name.startswith("admin:"):
            continue
        is_for_players = "player" in rule_for(name)
        is_about_records = not is_for_players or name == "school:home"
        for method in ("get", "post"):
            response, written = ask(client, method, path_of(name, parameters))
            own = set(filter(OF_THEIR_OWN.fullmatch, written)) if is_for_players else set()
            own_writes |= own
            found = [f"writes to {table}" for table in written - own]
            if method == "post":
                # An empty form would save nothing anyway, so it must be turned away unread.
                if not is_for_players and response.status_code not in (403, 404, 405):
                    found.append(f"answers {response.status_code}")
            elif is_about_records and response.status_code == 200 and not response.streaming:
                read.add(name)
                found += faults_of_a_record_page(response.text, join_tokens)
            faults += [f"{method} {name} {fault}" for fault in found]
    assert not faults, "\n".join(faults)
    assert read >= {"school:class", "school:people", "school:log", "trainer:debrief"}
    assert "django_session" in own_writes
