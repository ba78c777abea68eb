"""The settings of a table with the most that can be printed on it."""

from tables.blackjack.premiums import PREMIUMS

_LONG = "<b>100%</b> " + "とても長い名前のサイドベット" * 4


def _bet(title):
    lines = [{"name": _LONG[:60], "pays": f"{n * 800}:1", "total": n + 8} for n in range(1, 13)]
    return {"title": title[:60], "cards": "two", "lines": lines}


FULLEST = {
    **dict.fromkeys(PREMIUMS, "3:2"),
    "dealer_22": "push",
    "side_bets": {
        "a": _bet("W" * 60),
        "b": _bet(_LONG),
        "c": _bet("A very long title for a side bet that the house has built up"),
        "d": {"cards": "two", "lines": [{"pays": "5:2", "same_suit": True}]},
    },
}
