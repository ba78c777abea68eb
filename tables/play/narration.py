"""The round in words, and what the house has to tell the table."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Bet, Withdraw
from tables.live import seating
from tables.live.pace import milliseconds
from tables.live.public_round import ShownRound
from tables.live.snapshot import Snapshot
from tables.wording import rules as rule_words
from tables.wording.story import tell

MOST_CHANGES_TOLD = 4


class Line(NamedTuple):
    text: str
    milliseconds: int


def lines_of(shown: ShownRound, names: Mapping[int, str], since: int = 0) -> list[Line]:
    """One line for each entry of the log from `since` on."""
    owners = list(shown.owners.values())

    def name_of(spot: int, bettor: int) -> str:
        owner = shown.owners[spot]
        if owners.count(owner) == 1:
            return names[owner]
        return _("%(name)s (spot %(number)s)") % {"name": names[owner], "number": spot}

    log = shown.view.log
    # A bet that was taken back is no part of the story, and may have been someone else's.
    bets = {i: move for i, move in enumerate(log) if isinstance(move, (Bet, Withdraw))}
    last = {move.spot: i for i, move in bets.items()}
    skipped = {i for i, move in bets.items() if isinstance(move, Withdraw) or i != last[move.spot]}
    told = [move for i, move in enumerate(log) if i not in skipped]
    sentences = tell(
        told, shown.view.rules, name_of, shown.house.calls, since - sum(i < since for i in skipped)
    )
    lines = []
    for index, move in enumerate(log[since:], since):
        text = "" if index in skipped else next(sentences)
        if index in shown.by_clock:
            text = _("%(sentence)s (Time ran out.)") % {"sentence": text}
        lines.append(Line(text, milliseconds(move)))
    return lines


def notices(snapshot: Snapshot, user_id: int) -> list[str]:
    if snapshot.is_out_of_play:
        return [_("A fault has closed this table. Every unsettled stake has been returned.")]
    if snapshot.is_shut:
        return [_("This table is closed.")]
    told = []
    if not snapshot.is_open:
        told.append(_("This table closes after this round."))
    elif snapshot.has_rules_waiting:
        told.append(_("The house rules change after this round."))
    if snapshot.is_taken_over:
        told.append(_("The automatic dealer took over the round."))
    former = snapshot.former_house
    if former and former != snapshot.house and user_id in snapshot.saw_former_house:
        told.append(_rule_changes(former, snapshot.house))
    return told


def _rule_changes(before: House, after: House) -> str:
    old, new = rule_words.house_lines(before), rule_words.house_lines(after)
    changes = [line for key, line in new.items() if old.get(key) != line]
    changes += [_("No longer: %(rule)s") % {"rule": old[key]} for key in old if key not in new]
    if len(changes) > MOST_CHANGES_TOLD:
        changes[MOST_CHANGES_TOLD - 1 :] = [_("More has changed: see the house rules below.")]
    return " · ".join([_("New house rules, and a new shoe"), *changes])


def seating_note(snapshot: Snapshot, user_id: int) -> str:
    """Why a player lost a spot, or how soon they will."""
    match snapshot.unseated.get(str(user_id)):
        case seating.Unseated.IDLE:
            return _("You lost a spot because it had no bet for several rounds.")
        case seating.Unseated.AWAY:
            return _("You lost your spot because you were away.")
        case seating.Unseated.FOR_A_NEWCOMER:
            return _("One of your spots was freed, to keep one open for a newcomer.")
    left = snapshot.rounds_left.get(user_id)
    if left is None or (left >= seating.IDLE_ROUNDS and user_id not in snapshot.resting):
        return ""
    return ngettext(
        "You lose your spot after %(count)s more round without a bet.",
        "You lose your spot after %(count)s more rounds without a bet.",
        left,
    ) % {"count": left}
