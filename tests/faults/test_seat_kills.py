"""SIGKILL while trainees deal over their sockets."""

import asyncio
import json
import random
from contextlib import suppress

import httpx
import pytest
from websockets.exceptions import WebSocketException

from tests.benchmarks.checkouts import HERE
from tests.benchmarks.trainees import Dealer
from tests.faults.waiting import until

pytestmark = pytest.mark.slow

KILLS = 3
# Enough for a round to end between two kills.
INPUTS_EACH = 45


class Survivor(Dealer):
    """`acknowledged` are the inputs that were answered, and `in_flight` one that was not."""

    def __init__(self, url, member):
        super().__init__(url, member, HERE)
        self.acknowledged, self.in_flight = [], None

    def accept(self, made, answer):
        super().accept(made, answer)
        self.acknowledged.append(made)
        self.in_flight = None

    async def deal_until_cut_off(self):
        with suppress(WebSocketException, OSError, httpx.TransportError):
            while True:
                self.in_flight = self.next_input()
                self.accept(self.in_flight, await self.by_socket(self.in_flight))

    async def come_back(self, url):
        """As the page does, it posts what got no answer."""
        self.http.base_url = self.http.headers["Origin"] = url
        self.accept(self.in_flight, await self.by_post(self.in_flight, is_retry=True))
        await self.sit(await self.http.get(self.path))

    def stored(self, database):
        """Each stored input's verb, place and verdict, once the shift is seen to agree."""
        shift = int(self.path.split("/")[-2])
        rounds = database.rows(
            "SELECT CAST(inputs AS text), sequence FROM trainer_shiftround JOIN trainer_shift"
            f" ON trainer_shift.id = shift_id WHERE shift_id = {shift} ORDER BY number"
        )
        inputs = [made for written, _sequence in rounds for made in json.loads(written)]
        assert len(inputs) == rounds[0][1]
        return [(*_told(made), made["verdict"]["is"]) for made in inputs]

    def sent(self, *more):
        return [(*_told(made), "right") for made in (*self.acknowledged, *more)]


def _told(made):
    return made["move"]["verb"], made["move"].get("place"), made["move"].get("words")


def test_an_acknowledged_input_survives_once_and_an_unanswered_one_can_be_sent_again(casino):
    server = casino.add_server(workers=2 if casino.is_shared else 1)
    (members,) = casino.seat(tables=1, seats=3)

    async def kill_while_dealing(dealers):
        wanted = sum(each.sequence for each in dealers) + INPUTS_EACH * len(dealers)
        wanted += random.randrange(INPUTS_EACH)
        async with asyncio.TaskGroup() as tasks:
            for dealer in dealers:
                tasks.create_task(dealer.deal_until_cut_off())
            await until(lambda: sum(each.sequence for each in dealers) >= wanted, "they had dealt")
            server.kill()

    async def scenario():
        await server.start()
        dealers = [Survivor(server.url, member) for member in members]
        for dealer in dealers:
            await dealer.arrive()
        for _ in range(KILLS):
            await kill_while_dealing(dealers)
            await server.start()
            for dealer in dealers:
                assert dealer.stored(casino.database) in (
                    dealer.sent(),
                    dealer.sent(dealer.in_flight),
                )
                await dealer.come_back(server.url)
                assert dealer.stored(casino.database) == dealer.sent()
        for dealer in dealers:
            await dealer.leave()

    asyncio.run(scenario())
    assert casino.database.rows("SELECT 1 FROM trainer_shiftround WHERE number > 1")
    assert not [event for event in casino.events() if "ERROR" in event or "Traceback" in event]
