"""A table of seven bots, each with a socket."""

import random
import time

from tests.bots.bot import Bot, move_for, version_in


class SeatedTable:
    def __init__(self, url, members):
        self.bots = [Bot(url, member) for member in members]
        self.chance = random.Random(members[0].table_id)

    async def arrive(self):
        for bot in self.bots:
            await bot.watch()
            await bot.sees(0)

    async def leave(self):
        for bot in self.bots:
            await bot.leave()

    def next_move(self):
        bots = self.chance.sample(self.bots, len(self.bots))
        return next((bot, move) for bot in bots if (move := move_for(bot.frame, self.chance)))

    async def move(self, hang_up=False):
        """Seconds from sending a move until the last viewer has its frame."""
        bot, move = self.next_move()
        sent = time.perf_counter()
        answer = await bot.post(move)
        if answer.status != 200:
            raise RuntimeError(f"{move} got {answer.status}: {answer.text[:300]}")
        for viewer in self.bots:
            await viewer.sees(version_in(answer.text))
        if hang_up:
            bot.wire.close()
        return max(viewer.frame_at for viewer in self.bots) - sent
