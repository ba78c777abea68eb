"""The test vector in docs/shuffle.md."""

import hmac
import json
import re

from tables.blackjack.cards import format_cards
from tables.blackjack.formats.shoe_check import check
from tables.blackjack.shoe import shoe_order
from tests.processes import ROOT
from tests.tables.shoes.dealing import as_json, dealt_shoe, from_json


def test_the_documented_vector_is_what_the_engine_deals():
    vector = (ROOT / "docs/shuffle.md").read_text("utf-8").partition("## Test vector")[2]
    record = json.loads(re.search(r"```json\n(.*?)```", vector, re.S)[1])
    seed = bytes.fromhex(record["seed"])
    assert re.findall(r"\| `([^`]+)` \|", vector) == [
        hmac.digest(seed, b"shoe:0", "sha256").hex(),
        format_cards(shoe_order(seed, 6)[:10]),
        format_cards(shoe_order(seed, 1)),
    ]
    assert record == as_json(dealt_shoe(seed, spots=4, before_deal=[1], decks=1, penetration=95))
    check(from_json(record))
