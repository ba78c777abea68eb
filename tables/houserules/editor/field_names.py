"""A field is named for the path to its value in the engine's settings."""

from tables.blackjack.house.chips import MOST_CHIPS
from tables.blackjack.house.house_rules import CALLS
from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.side_bets.bets import SIDE_BETS

# The form always has room for a full set. A row with no value is no chip.
CHIP_ROWS = range(1, MOST_CHIPS + 1)


def field_at(*path: str | int) -> str:
    return "-".join(map(str, path))


def switch_of(name: str) -> str:
    """The checkbox that turns a premium or a side bet on."""
    return field_at(name, "on")


def line_fields(bet: str) -> dict[str, str]:
    return {line: field_at("side_bets", bet, line) for line in SIDE_BETS[bet].pay_table}


def limit_fields(bet: str) -> dict[str, str]:
    return {end: field_at("side_bet_limits", bet, end) for end in ("min", "max")}


def chip_fields(row: int) -> tuple[str, str]:
    return field_at("chips", row, "value"), field_at("chips", row, "color")


CALL_FIELDS = {call: field_at("calls", call) for call in CALLS}

# The fields that count only while their switch is on.
SWITCHED: dict[str, list[str]] = {
    **{switch_of(name): [name] for name in PREMIUMS},
    **{
        switch_of(bet): [*line_fields(bet).values(), *limit_fields(bet).values()]
        for bet in SIDE_BETS
    },
}
