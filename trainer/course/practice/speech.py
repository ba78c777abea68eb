"""Which questions may be answered aloud, and what answer the words that were heard give."""

from enum import StrEnum, auto

from django.utils.translation import gettext as _

from tables.blackjack.formats.spelling import half_width
from tables.blackjack.house.conduct import FloorCall
from tables.blackjack.money import Amount, format_amount, parse_amount
from tables.lib.amounts import read_typed_amount
from tables.wording.calls import STOCK_CALLS
from trainer.dealing.notation import Json
from trainer.drills.answers import AnswerForm, HandTotal, Money, OneOf, Reply, Sent, UnreadableError
from trainer.drills.skill import Skill
from trainer.drills.skills.procedure.calls import Calls

# Its presence marks an answer as spoken. The words are in `total`, `call` and `amounts`.
HEARD = "heard"
MOST_READINGS = 4

_CALLS = {*STOCK_CALLS, *FloorCall}


class Says(StrEnum):
    TOTAL = auto()
    AMOUNT = auto()
    CALL = auto()


def says(skill: Skill, form: AnswerForm) -> Says | None:
    if isinstance(form, HandTotal):
        return Says.TOTAL
    if isinstance(form, Money) and form.may_type:
        return Says.AMOUNT
    if isinstance(skill, Calls) and isinstance(form, OneOf):
        return Says.CALL if all(option.value in _CALLS for option in form.options) else None
    return None


def read_tapped(form: AnswerForm, sent: Sent) -> Reply:
    """Raises UnreadableError, also for an answer that was spoken."""
    if HEARD in sent:
        raise UnreadableError(_("This question cannot be answered aloud."))
    return form.read(sent)


def read_answer(skill: Skill, form: AnswerForm, sent: Sent, key: Json) -> Reply:
    """Raises UnreadableError. The key only chooses between two readings of one sound."""
    if HEARD not in sent or not says(skill, form):
        return read_tapped(form, sent)
    if isinstance(form, HandTotal):
        return _total(form, _last(sent, "total"))
    if isinstance(form, OneOf):
        return _call(form, _last(sent, "call"), _last(sent, HEARD))
    return _amount(_last(sent, "amounts").split()[:MOST_READINGS], parse_amount(key))


def _last(sent: Sent, name: str) -> str:
    return sent[name][-1] if sent.get(name) else ""


def _total(form: HandTotal, total: str) -> Reply:
    try:
        return form.read({"answer": [total]})
    except UnreadableError:
        raise UnreadableError(
            _("Say it again, as a total such as “seventeen” or “seven or seventeen”.")
            if form.may_be_soft
            else _("Say it again, as one number: the hand’s best total.")
        ) from None


def _amount(readings: list[str], key: Amount) -> Reply:
    """The nearer reading is the one that was meant: "seven fifty" is 7.50 or 750."""
    read = (read_typed_amount(reading) for reading in readings)
    amounts = [amount for amount in read if amount is not None and amount >= 0]
    if not amounts:
        raise UnreadableError(_("Say it again, as an amount."))
    return Reply(format_amount(min(amounts, key=lambda amount: abs(amount - key))))


def _call(form: OneOf, call: str, heard: str) -> Reply:
    """A call that is not offered is no miss: some are left out because they could be defended."""
    named = (option for option in form.options if option.value == call)
    # A house may give two calls the same words.
    alike = (option for option in form.options if _sound(option.label) == _sound(heard))
    if option := next(named, None) or (call and next(alike, None)):
        return Reply(option.value)
    raise UnreadableError(_("Say it again, as one of these calls."))


def _sound(words: str) -> str:
    return "".join(filter(str.isalnum, half_width(words).casefold()))
