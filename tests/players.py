"""A player who knows only what the table's page tells them, and moves by HTTP as it does."""

import html
import re
from datetime import timedelta

from django.utils import timezone

from tables.live.clock import pulse, sweep
from tables.models import Table
from tables.wallets import grants
from tables.wallets.ledger import balance_of
from tests.pages import HTMX, text_of


def quote_in(frame):
    """The hidden fields of the panel's forms."""
    return dict(
        re.findall(r'<input type="hidden"[^>]* name="(window|turn|spot)" value=(\d+)', frame)
    )


def refusal_in(response):
    assert response.status_code in {400, 409}, text_of(response.text)
    return html.unescape(re.match(r'<p id="refusal"[^>]*>(.*?)</p>', response.text)[1])


def fire_deadlines():
    for table_id in pulse.overdue_at(timezone.now()):
        sweep.time_out(table_id)


def run_out_the_clock(table):
    overdue = timezone.now() - timedelta(seconds=1)
    assert Table.objects.filter(pk=table.pk, deadline__isnull=False).update(deadline=overdue)
    fire_deadlines()


def set_balance(user, chips):
    change = round(chips * 100) - balance_of(user.pk)
    grants.adjust(user.pk, change, reason="Test", by_id=user.pk, key=f"{user.pk}:{chips}")


class Player:
    def __init__(self, client, user, table):
        self.client, self.user, self.table = client, user, table
        self.url = table.get_absolute_url()

    @property
    def page(self):
        return self.client.get(self.url).text

    @property
    def frame(self):
        return self.client.get(f"{self.url}frame/").text

    @property
    def sees(self):
        return text_of(self.frame)

    @property
    def mode(self):
        return re.search(r'data-mode="(\w+)"', self.frame)[1]

    @property
    def buttons(self):
        """The id of each move's button; a field for less is "for-less"."""
        return re.findall(r'<button id="([\w-]+)"[^>]* name="move"', self.frame)

    @property
    def chips(self):
        return balance_of(self.user.pk) / 100

    def post(self, action, **fields):
        return self.client.post(f"{self.url}{action}/", fields, headers=HTMX)

    def try_bet(self, amount, **others):
        """`amount` goes on each spot held; `others` names fields, as in pairs_4="5"."""
        frame = self.frame
        spots = re.search(r'data-spots="([\d ]*)"', frame)[1].split()
        fields = {f"bet-{spot}": amount for spot in spots}
        fields |= {"-".join(name.rsplit("_", 1)): value for name, value in others.items()}
        return self.post("bet", **quote_in(frame), **fields)

    def try_choose(self, move, **fields):
        return self.post("choose", **{**quote_in(self.frame), "move": move, **fields})

    def sit(self, *spots):
        for spot in spots or [""]:
            accepted(self.post("sit", spot=spot))
        return self

    def stand_behind(self, *spots):
        for spot in spots:
            accepted(self.post("behind", spot=spot))
        return self

    def take_back(self):
        return accepted(self.post("take-back", **quote_in(self.frame)))

    def bet(self, amount, **others):
        return accepted(self.try_bet(amount, **others))

    def choose(self, *moves, **fields):
        for move in moves:
            response = accepted(self.try_choose(move, **fields))
        return response

    def play_out(self):
        """Decline everything, and stand as soon as allowed. Returns the last answer, if any."""
        response = None
        while buttons := self.buttons:
            passive = (m for m in buttons if m.startswith(("stand", "no_", "first", "decline")))
            response = self.choose(next(passive, "hit"))
        return response


def accepted(response):
    assert response.status_code == 200, text_of(response.text)
    return response
