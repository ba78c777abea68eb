"""Hears a dealer's totals, calls and amounts, on this server and with nothing stored.

`recogniser`, `clips`, `speech`, `search` and `network` need the extra `cutcard[voice]`, so the
serving process imports none of them.
"""
