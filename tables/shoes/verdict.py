"""The outcome of a check in words, for the pages and the command alike. Needs no database."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables.blackjack.errors import IllegalError
from tables.blackjack.formats.shoe_check import RebuiltShoe, check
from tables.blackjack.formats.shoe_record import Ending, RecordedRound, ShoeRecord
from tables.wording.problems import explain
from tables.wording.sentences import in_a_row


@dataclass(frozen=True, slots=True)
class Verdict:
    """`rebuilt` is None if the check failed."""

    record: ShoeRecord
    rebuilt: RebuiltShoe | None
    headline: str
    sentences: tuple[str, ...]


def verdict_on(record: ShoeRecord, noted_hash: str | None = None) -> Verdict:
    try:
        rebuilt = check(record, noted_hash)
    except IllegalError as error:
        return Verdict(record, None, _("The check failed."), (explain(error),))
    if noted_hash:
        headline = _("The record matches the hash that you noted.")
        advice = _(
            "If the cards below are the ones that you saw, their order was fixed "
            "by the time that you noted the hash."
        )
    else:
        headline = _("The record agrees with itself.")
        advice = _(
            "By itself that proves little, because the house wrote the whole record. Your evidence "
            "is the hash that you noted before betting and the cards that you saw: compare both."
        )
    sentences = [_("The seed gives the hash, and every card dealt is in its place."), advice]
    if record.relief_burns:
        burns = ngettext(
            "The record has %(count)s burn at a change of dealer. Check that you saw it.",
            "The record has %(count)s burns at a change of dealer. Check that you saw them.",
            record.relief_burns,
        )
        sentences.append(burns % {"count": record.relief_burns})
    if rebuilt.cut is None and not any(round.cards for round in record.rounds):
        sentences.append(
            _(
                "No card was dealt from this shuffle. That should happen only when a table "
                "closes, its rules change or a round is called off."
            )
        )
    elif rebuilt.cut is not None and record.drawn <= rebuilt.cut:
        sentences.append(
            _(
                "The record ends before the cut card came out. "
                "That should happen only when a table closes or its rules change."
            )
        )
    return Verdict(record, rebuilt, headline, tuple(sentences))


def note_on(round: RecordedRound) -> str:
    burn = _("A new dealer burned a card first.") if round.relief_burn else ""
    return in_a_row(burn, _ending(round))


def _ending(round: RecordedRound) -> str:
    match round.ending:
        case Ending.SETTLED:
            return ""
        case Ending.OUT_OF_CARDS:
            return _("Void: the cards ran out.")
        case Ending.CALLED_OFF:
            return _("Void: called off.") if round.cards else _("Called off before the deal.")
