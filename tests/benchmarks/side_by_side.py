"""The CPU that two running servers spend on the same requests."""

import time
from typing import NamedTuple

# Short batches, so that whatever else slows the machine slows both alike.
BATCH = 20
WARM_UP_BATCHES = 4


class Comparison(NamedTuple):
    """The CPU is for one request. Each server got `requests` of them."""

    milliseconds: float
    baseline_milliseconds: float
    requests: int

    @property
    def ratio(self):
        return self.milliseconds / self.baseline_milliseconds


async def compare(servers, senders, seconds):
    """Each sender makes one request of its server. The second server is the baseline.

    The CPU is read before the first batch and after the last, so that work which a server puts
    off until a lull counts too.
    """

    async def batches(order):
        for send in order:
            for _ in range(BATCH):
                await send()

    await batches(senders * WARM_UP_BATCHES)
    before, requests = [server.cpu_seconds() for server in servers], 0
    until = time.perf_counter() + seconds
    while time.perf_counter() < until:
        await batches([*senders, *reversed(senders)])
        requests += 2 * BATCH
    spent = [server.cpu_seconds() - start for server, start in zip(servers, before, strict=True)]
    return Comparison(*(1000 * each / requests for each in spent), requests)
