"""A page's clock, stopped so that 250 ms are 250 ms on any machine."""

import time


def stop_the_clock(page):
    """`pause_at` alone jumps ahead, which a socket or a request would take for a long silence."""
    now = int(time.time())
    page.clock.set_fixed_time(now)
    page.clock.pause_at(now)
    page.clock.set_system_time(now)
