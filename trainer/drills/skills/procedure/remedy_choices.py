"""The remedies to set beside the right one, and what picking one of them reveals."""

from dataclasses import replace
from random import Random

from django.utils.translation import gettext as _

from tables.blackjack.house.conduct import Procedure
from tables.blackjack.house.irregularities import (
    IN_SETS,
    ONLY_IN_TIME,
    POSSIBLE_REMEDIES,
    REMEDY_SETS,
    Irregularity,
    Remedy,
)
from tables.wording.irregularities import SET_NAMES
from trainer.dealing.mistakes import Mistake

from .situations import Mishap

_R = Remedy
_OPTIONS = 4
# Doing one of a pair is near enough doing the other that they are never offered together.
_ALIKE = (
    {_R.FINISH_THEN_SHUFFLE, _R.CUT_AND_FINISH},
    {_R.SETTLE_IN_FULL, _R.SETTLE_AND_WARN},
    {_R.CORRECT_DIFFERENCE, _R.PAY_AGAIN},
    {_R.NEXT_CARD, _R.OFFER_CARD},
)
_SEEN_OR_NOT = {
    Irregularity.UNSEEN_CARD: Irregularity.EXPOSED_CARD,
    Irregularity.EXPOSED_CARD: Irregularity.UNSEEN_CARD,
}


def remedy_of(procedure: Procedure, mishap: Mishap) -> Remedy:
    return procedure.remedy_for(mishap.irregularity, gone_too_far=mishap.gone_too_far)


def options_for(key: Remedy, mishap: Mishap, random: Random) -> list[str]:
    # That one is a rule for finding the remedy, and could come to the same as another option.
    remedies = [
        _R.NEXT_CARD if remedy is _R.AS_DRAWN_IN_ERROR else remedy
        for remedy in POSSIBLE_REMEDIES[mishap.irregularity]
    ]
    options = [key]
    for remedy in random.sample(remedies, len(remedies)):
        if remedy not in options and not any({remedy, other} in _ALIKE for other in options):
            options.append(remedy)
    options = options[:_OPTIONS]
    return list(map(str, random.sample(options, len(options))))


def mistake_in(procedure: Procedure, mishap: Mishap, answer: Remedy) -> Mistake | None:
    fault = mishap.irregularity
    if answer is _R.CALL_FLOOR:
        return Mistake("remedy_not_known", _("This house does have a set remedy for it."))
    if answer in ONLY_IN_TIME and answer is procedure.written_remedy(fault):
        return Mistake(
            "too_late_to_mend", _("That remedy has a condition, and it is not met here.")
        )
    if answer is _R.VOID_ROUND and procedure.written_remedy(fault) in ONLY_IN_TIME:
        return Mistake("voided_too_soon", _("This round can still be saved."))
    for name in REMEDY_SETS if fault in IN_SETS else ():
        if answer is not remedy_of(replace(procedure, remedy_set=name, remedies={}), mishap):
            continue
        if name == procedure.remedy_set:
            return Mistake(
                "remedy_changed", _("That is in the set, but this house has changed it.")
            )
        words = _("That is the remedy in another set, “%(set)s”, which this house does not use.")
        return Mistake("other_sets_remedy", words % {"set": SET_NAMES[name]})
    if fault in _SEEN_OR_NOT and answer is procedure.remedy_for(_SEEN_OR_NOT[fault]):
        return Mistake("seen_or_unseen", _("The remedy turns on whether the card has been seen."))
    return None
