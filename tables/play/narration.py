"""The round in words, and what the house has to tell the table."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import OWNER, Action, Bet, Following, Withdraw
from tables.live.pace import milliseconds
from tables.live.places.unseated import IDLE_ROUNDS, Unseated, reasons_in
from tables.live.public_round import ShownRound
from tables.live.snapshot import Snapshot
from tables.live.timed_out import TimedOut
from tables.wording import rules as rule_words
from tables.wording.sentences import list_text
from tables.wording.story import spot_name, tell

MOST_CHANGES_TOLD = 4
_WHY_UNSEATED = {
    Unseated.IDLE: gettext_lazy("You lost a spot because it had no bet for several rounds."),
    Unseated.AWAY: gettext_lazy("You lost your spot because you were away."),
    Unseated.FOR_A_NEWCOMER: gettext_lazy(
        "One of your spots was freed, to keep one open for a newcomer."
    ),
    Unseated.MOVED: gettext_lazy("The table has fewer spots now, so you were moved."),
    Unseated.FEWER_SPOTS: gettext_lazy("You lost a spot because the table has fewer now."),
    Unseated.IDLE_BEHIND: gettext_lazy("You lost a place behind after several rounds with no bet."),
    Unseated.FEWER_PLACES: gettext_lazy("The new rules leave no room for your place behind."),
    Unseated.OWNER_LEFT: gettext_lazy("The owner has gone, and so has your place behind."),
    Unseated.OWNER_TOOK_BACK: gettext_lazy("The owner’s bet was taken back, so yours waits again."),
    Unseated.OWNER_DID_NOT_BET: gettext_lazy("The owner did not bet, so your bet did not play."),
    Unseated.SHORT_OF_CHIPS: gettext_lazy("Your wallet no longer covered your bet behind."),
    Unseated.RULES_CHANGED: gettext_lazy("The rules changed, so place your bet behind again."),
}
# These hold for all of a backer's places, and new rules may give a spot another number.
_OF_NO_ONE_SPOT = {Unseated.AWAY, Unseated.RULES_CHANGED}


class Line(NamedTuple):
    text: str
    milliseconds: int


def place_name(spot: int, is_behind: bool) -> str:
    return _("Behind spot %(number)s") % {"number": spot} if is_behind else spot_name(spot)


def lines_of(shown: ShownRound, names: Mapping[int, str], since: int = 0) -> list[Line]:
    """One line for each entry of the log from `since` on."""
    bettors = list(shown.bettors.values())

    def name_of(spot: int, bettor: int) -> str:
        user_id = shown.bettors[spot, bettor]
        who = {"name": names[user_id], "number": spot}
        if bettor != OWNER:
            return _("%(name)s (behind spot %(number)s)") % who
        return (
            names[user_id] if bettors.count(user_id) == 1 else _("%(name)s (spot %(number)s)") % who
        )

    log = shown.view.log
    # A bet that was taken back is no part of the story, and may have been someone else's.
    bets = {i for i, move in enumerate(log) if isinstance(move, (Bet, Withdraw))}
    skipped = bets - set(shown.standing_bets.values())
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
    if _may_bet_beside_a_result(snapshot, user_id) and (soon := _losing_soon(snapshot, user_id)):
        told.append(soon)
    return told + _why_unseated(snapshot.unseated.get(str(user_id), ""))


def _why_unseated(noted: str) -> list[str]:
    """Each reason once, with the spots behind which it applied."""
    spots: dict[Unseated, list[int]] = {}
    for spot, reason in reasons_in(noted).items():
        spots.setdefault(reason, []).extend([spot] if spot else [])
    told = []
    for reason, behind in spots.items():
        why = str(_WHY_UNSEATED[reason])
        if behind and reason not in _OF_NO_ONE_SPOT:
            why = _("%(who)s: %(what)s") % {"who": _places_name(behind), "what": why}
        told.append(why)
    return told


def _places_name(spots: list[int]) -> str:
    if len(spots) == 1:
        return place_name(spots[0], is_behind=True)
    return _("Behind spots %(numbers)s") % {"numbers": list_text(sorted(spots))}


def _rule_changes(before: House, after: House) -> str:
    old, new = rule_words.house_lines(before), rule_words.house_lines(after)
    changes = [line for key, line in new.items() if old.get(key) != line]
    changes += [_("No longer: %(rule)s") % {"rule": old[key]} for key in old if key not in new]
    if len(changes) > MOST_CHANGES_TOLD:
        changes[MOST_CHANGES_TOLD - 1 :] = [_("More has changed: see the house rules below.")]
    return " · ".join([_("New house rules, and a new shoe"), *changes])


def timed_out_notice(what: TimedOut) -> str:
    match what.instead:
        case Action.HIT:
            return _("Your time ran out, so your hand took a card: 11 or less may not stand.")
        case Following.FIRST:
            return _("Your time ran out, so your bet stayed with the first hand.")
        case Following.DECLINE:
            return _("Your time ran out, so your bet was not doubled.")
    if what.has_stood:
        return _("Your time ran out, so your hand stood.")
    return _("Your time ran out, so the offer was declined.")


def seating_note(snapshot: Snapshot, user_id: int) -> str:
    """Beside the prompt. Where a result may take the prompt's place, it is a notice instead."""
    return "" if _may_bet_beside_a_result(snapshot, user_id) else _losing_soon(snapshot, user_id)


def _may_bet_beside_a_result(snapshot: Snapshot, user_id: int) -> bool:
    dealt = snapshot.dealt
    has_result = dealt is not None and dealt.view.is_over and user_id in dealt.bettors.values()
    return has_result and user_id not in snapshot.resting


def _losing_soon(snapshot: Snapshot, user_id: int) -> str:
    left = snapshot.rounds_left.get(user_id)
    if left is None or (left >= IDLE_ROUNDS and user_id not in snapshot.resting):
        return ""
    return ngettext(
        "You lose your spot after %(count)s more round without a bet.",
        "You lose your spot after %(count)s more rounds without a bet.",
        left,
    ) % {"count": left}
