"""A table of seven bots, each with a socket."""

import random
import time

from tests.benchmarks.checkouts import HERE
from tests.bots.bot import Bot, move_for, version_in
from tests.bots.cast import seat_players

# The longest that a table's clocks may be, so that none runs out.
CLOCK_SECONDS = 600


def seat_tables(environment, tables, checkout=HERE, **options):
    """Each table's members. A checkout's own code seats them, in a database of its own shape."""
    own = {"root": checkout.root, "python": checkout.python}
    return seat_players(environment, tables, seconds=CLOCK_SECONDS, **own, **options)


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

    async def send(self):
        """Make a move. Returns the seconds until the last viewer has its frame."""
        bot, move = self.next_move()
        before, sent = bot.version, time.perf_counter()
        answer = await bot.post(move)
        version = version_in(answer.text)
        if answer.status != 200 or version <= before:
            raise RuntimeError(f"{move} was not made: {answer.status} {answer.text[:300]}")
        for viewer in self.bots:
            await viewer.sees(version)
        # A player's turn comes too seldom for their connection to be kept alive.
        bot.wire.close()
        return max(viewer.frame_at for viewer in self.bots) - sent
