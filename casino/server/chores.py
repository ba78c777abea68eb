"""Does the school's chores when the server starts, and then once a minute."""

import asyncio
import logging

from channels.db import database_sync_to_async

from casino.server.outage import database_outage
from trainer.school.chores import CHORES

SECONDS_BETWEEN = 60

logger = logging.getLogger(__name__)


async def run() -> None:
    while True:
        for chore in CHORES:
            try:
                await database_sync_to_async(chore, thread_sensitive=False)()
            except Exception as error:
                # The clock reports an outage, once.
                if not database_outage(error):
                    logger.exception("The chore %s failed, and will be tried again", chore.__name__)
        await asyncio.sleep(SECONDS_BETWEEN)
