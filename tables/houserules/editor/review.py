"""The step before every new version: what will change, and whether the admin has agreed."""

import hashlib
import json
from collections.abc import Mapping

from tables.blackjack.house.house_rules import House

from ..analysis.figures import Figures
from ..changes import changes, note_changes
from ..defaults import starting_house
from ..models import RuleSet


class Review:
    def __init__(
        self, house: House, note: str, rule_set: RuleSet | None, posted: Mapping[str, object]
    ) -> None:
        self.figures = Figures(house, rule_set)
        before = self.figures.published
        self.changes = changes(before.house if before else starting_house(), house)
        if before:
            self.changes += note_changes(before.true_note, note)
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
