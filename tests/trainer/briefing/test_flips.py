"""A briefing on each setting, changed alone and changed back."""

import pytest

from tables.houserules.changes import changes_by_setting
from tables.houserules.settings.entries import SETTINGS

from .flips import FLIPS
from .replaying import checked_briefing


def test_every_setting_is_flipped():
    flipped = {path for flip in FLIPS[::2] for path in changes_by_setting(flip.before, flip.after)}
    of_side_bets = ("side_bets", "side_bet_limits")
    settings = {each.path for each in SETTINGS.values() if each.path[0] not in of_side_bets}
    assert settings | {("chips",), ("side_bets", "pairs"), ("side_bets", "three_card")} <= flipped


@pytest.mark.sample(16)
@pytest.mark.parametrize("flip", FLIPS, ids=lambda flip: flip.name)
def test_a_change_is_told_shown_and_asked(flip):
    changes, questions = checked_briefing(flip.before, flip.after)
    assert changes[0].lines
    assert (bool(changes[0].example), changes[0].is_asked) == (flip.shows, flip.is_asked)
    assert bool(questions) == flip.is_asked
    # Each remedy that comes with another set is a change of its own.
    assert len(questions) <= max(10, len(changes[0].lines))
