"""A player who moves by POST and watches by socket, as the table's page does."""

import asyncio
import random
import re
import time
from typing import NamedTuple

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.bots.wire import Wire

CSRF_TOKEN = "b" * 32
BETS = ("10", "25", "50", "100")
# By weight, about as often as people choose each when it is offered.
LIKING = {"stand": 12, "hit": 8, "split": 8, "no_insurance": 4, "double": 2}


class Move(NamedTuple):
    action: str
    fields: dict


def version_in(frame):
    found = re.search(r'id="state"[^>]* data-version=(\d+)', frame)
    return int(found[1]) if found else -1


def move_for(frame, chance=random):
    """A legal move, or None if the frame asks nothing of its viewer."""
    panel = frame[frame.find('<div id="panel"') :]
    quote = dict(re.findall(r'name="(window|turn|spot)" value=(\d+)', panel))
    if moves := re.findall(r'name="move" value="(\w+)" aria-keyshortcuts', panel):
        (move,) = chance.choices(moves, [LIKING.get(move, 1) for move in moves])
        return Move("choose", {**quote, "move": move})
    if 'data-mode="betting"' in panel:
        spots = re.search(r'data-spots="([\d ]*)"', panel)[1].split()
        return Move("bet", quote | {f"bet-{spot}": chance.choice(BETS) for spot in spots})
    if 'id="sit-anywhere"' in panel:
        return Move("sit", {})
    return None


def move_behind(frame, chance=random):
    """As `move_for`, for a backer. They bet once the owner has, so that no bet of theirs waits."""
    move = move_for(frame, chance)
    if 'data-mode="watching"' in frame:
        spots = re.findall(r'id="behind-(\d)"', frame)
        return Move("behind", {"spot": chance.choice(spots)}) if spots else None
    if move and move.action == "bet":
        spot = re.search(r'data-spots="(\d)"', frame)[1]
        drawn = re.search(rf'class="spot[^>]* data-spot={spot}\b(.*?)class="backers"', frame, re.S)
        return move if 'class="stakes next"' in drawn[1] else None
    return move


class Bot:
    """`frame` is the newest that the socket brought, at `frame_at`. Each one sets `news`."""

    def __init__(self, url, member):
        self.url, self.member = url, member
        self.path = f"/tables/{member.table_id}/"
        self.cookie = {"Cookie": f"sessionid={member.session}; csrftoken={CSRF_TOKEN}"}
        page = {"HX-Request": "true", "X-CSRFToken": CSRF_TOKEN, "Origin": url}
        self.wire = Wire(url, self.cookie | page)
        self.frame, self.version, self.frame_at = "", -1, 0.0
        self.news = asyncio.Event()
        self.socket = self.listening = None

    async def post(self, move):
        return await self.wire.request("POST", f"{self.path}{move.action}/", move.fields)

    async def open_socket(self, **options):
        url = f"ws{self.url.removeprefix('http')}{self.path}socket/?language={self.member.language}"
        return await connect(
            url,
            origin=self.url,
            additional_headers=self.cookie,
            proxy=None,
            ping_interval=None,
            **options,
        )

    async def watch(self):
        """Open the socket. `listening` ends when it closes."""
        self.socket = await self.open_socket()
        self.listening = asyncio.create_task(self._listen())

    async def _listen(self):
        try:
            async for frame in self.socket:
                arrived = time.perf_counter()
                if frame and (version := version_in(frame)) >= self.version:
                    self.frame, self.version, self.frame_at = frame, version, arrived
                    self.news.set()
        except ConnectionClosed:
            pass
        finally:
            self.news.set()

    async def sees(self, version):
        """Wait until the socket has brought that version, or a later one."""
        while self.version < version:
            if self.listening.done():
                raise ConnectionResetError(f"the socket closed with {self.socket.close_code}")
            self.news.clear()
            await self.news.wait()

    async def leave(self):
        self.wire.close()
        if self.socket:
            await self.socket.close()
            await self.listening
