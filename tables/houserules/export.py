"""A house as the file that `tables.blackjack.formats.rules_file` parses."""

import tomli_w

from tables.blackjack.house.house_rules import House


def to_toml(name: str, house: House, note: str = "") -> str:
    """Every setting is written, so that a change of default cannot alter the file's meaning."""
    about = {"name": name, "note": note} if note else {"name": name}
    settings = {key: value for key, value in house.to_mapping().items() if value != {}}
    return tomli_w.dumps(about | settings)
