"""A bot that outlasts its servers: it reconnects, and sends again what got no answer."""

import asyncio
import re
from contextlib import suppress

from websockets.exceptions import WebSocketException

from tests.bots.bot import Bot, Move, move_behind, move_for, version_in
from tests.faults.record import Outcome, deed_sent
from tests.faults.waiting import PATIENCE

THINKING_SECONDS = 0.03
RETRY_SECONDS = 0.2
DOUBLE_CLICKS = 0.1
TAKE_BACKS = 0.1
_OUTCOMES = {200: Outcome.ACKNOWLEDGED, 409: Outcome.REFUSED}


class Player:
    """`screen` is what the socket alone has brought. `frame` takes in the answers as well."""

    def __init__(self, crowd, member, chance, home, dawdling):
        """`home` holds its socket. `dawdling` is how often it leaves a decision to the clock."""
        self.crowd, self.member, self.chance = crowd, member, chance
        self.home, self.dawdling = home, dawdling
        self.frame = self.screen = ""
        self.is_connected = self.is_sending = False
        self.sockets_opened = self.bytes_pushed = 0
        self.news = asyncio.Event()
        self._lines, self._passed = {}, None

    async def watch(self):
        while True:
            if url := self.home.url:
                with suppress(OSError, EOFError, WebSocketException):
                    await self._listen(await Bot(url, self.member).open_socket())
            await asyncio.sleep(self.chance.uniform(0, RETRY_SECONDS))

    async def _listen(self, socket):
        self.is_connected, self.screen = True, ""
        self.sockets_opened += 1
        try:
            async for frame in socket:
                self.bytes_pushed += len(frame.encode())
                if frame and version_in(frame) >= version_in(self.screen):
                    self.screen = frame
                    self._see(frame)
        finally:
            self.is_connected = False
            socket.transport.abort()

    def _see(self, frame):
        version, versions = version_in(frame), self.crowd.record.versions
        versions[self.member.table_id] = max(versions[self.member.table_id], version)
        if version >= version_in(self.frame):
            self.frame = frame
            self.news.set()

    async def play(self):
        try:
            while True:
                await self.news.wait()
                await asyncio.sleep(self.chance.uniform(0, THINKING_SECONDS))
                self.news.clear()
                if move := self._decide():
                    self.is_sending = True
                    await self._insist(move)
                    self.is_sending = False
        finally:
            for bot in self._lines.values():
                bot.wire.close()

    def _decide(self):
        crowd, table_id = self.crowd, self.member.table_id
        pick = move_behind if self.member.is_backer else move_for
        move = pick(self.frame, self.chance) or self._second_thoughts()
        if move is None or table_id in crowd.held:
            return None
        if move.action in ("sit", "behind"):
            return move
        if move.action == "bet" and not crowd.may_bet(table_id, int(move.fields["window"])):
            return None
        if move.action == "choose" and crowd.leaves_hands_to_the_clock:
            return None
        question = move.action, [move.fields.get(name) for name in ("window", "turn", "spot")]
        if self.chance.random() < self.dawdling and not self._awaits_first_bet():
            self._passed = question
        return None if self._passed == question and not crowd.is_finishing else move

    def _awaits_first_bet(self):
        """No clock runs until then."""
        return "data-left=" not in self.frame

    def _second_thoughts(self):
        if 'id="take-back"' not in self.frame or self.crowd.is_finishing:
            return None
        # A bet behind would go down a second time, which the verdict cannot tell from a fault.
        if self.member.table_id in self.crowd.backed_table_ids and not self.member.is_backer:
            return None
        quote = dict(re.findall(r'name="(window|turn)" value=(\d+)', self.frame))
        return Move("take-back", quote) if self.chance.random() < TAKE_BACKS else None

    async def _insist(self, move):
        while True:
            clicks = 1 + (self.chance.random() < DOUBLE_CLICKS)
            if any(await asyncio.gather(*(self._send(move, line) for line in range(clicks)))):
                return
            await asyncio.sleep(self.chance.uniform(0, RETRY_SECONDS))

    async def _send(self, move, line):
        """To any server that is up. Whether it was acknowledged or refused."""
        crowd = self.crowd
        if not (urls := [server.url for server in crowd.servers if server.url]):
            return False
        bot = self._line_to(self.chance.choice(urls), line)
        try:
            await bot.wire.open()
        except OSError:
            return False
        deed, outcome = deed_sent(self.member, move), Outcome.UNKNOWN
        crowd.in_flight += bool(deed)
        try:
            async with asyncio.timeout(PATIENCE):
                answer = await bot.post(move)
        except TimeoutError:
            crowd.record.odd_answers["none at all"] += 1
        except OSError:
            pass
        else:
            outcome = _OUTCOMES.get(answer.status, outcome)
            if outcome is Outcome.UNKNOWN:
                crowd.record.odd_answers[answer.status] += 1
            else:
                self._see(answer.text)
        finally:
            if deed:
                crowd.in_flight -= 1
                crowd.record.note(deed, outcome)
        if self.chance.random() < 0.3:
            # The next connection may reach another worker.
            bot.wire.close()
        return outcome is not Outcome.UNKNOWN

    def _line_to(self, url, line):
        live = {server.url for server in self.crowd.servers}
        for key in [key for key in self._lines if key[0] not in live and key[1] == line]:
            self._lines.pop(key).wire.close()
        if (url, line) not in self._lines:
            self._lines[url, line] = Bot(url, self.member)
        return self._lines[url, line]
