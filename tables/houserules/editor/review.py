"""The step before every new version: what will change, and whether the admin has agreed."""

import hashlib
import json
from collections.abc import Mapping

from tables.blackjack.house.house_rules import House

from ..analysis.figures import Figures
from ..changes import changes_since
from ..models import RuleSet


class Review:
    def __init__(
        self, house: House, note: str, rule_set: RuleSet | None, posted: Mapping[str, object]
    ) -> None:
        self.figures = Figures(house, rule_set)
        self.changes = changes_since(self.figures.published, house, note)
        self.note = note
        # The Publish button sends this back, so agreeing to some rules publishes no others.
        written = json.dumps([house.to_mapping(), note], sort_keys=True)
        self.fingerprint = hashlib.sha256(written.encode()).hexdigest()
        self._is_agreed = posted.get("publish") == self.fingerprint
        self._is_confirmed = posted.get("confirmed") == "on"

    @property
    def lacks_confirmation(self) -> bool:
        return self._is_agreed and bool(self.figures.player_advantages) and not self._is_confirmed

    @property
    def is_passed(self) -> bool:
        return self._is_agreed and not self.lacks_confirmation
