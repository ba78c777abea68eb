"""The engine's refusals, in words."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tables.blackjack.errors import BlackjackError, Problem
from tables.blackjack.money import parse_amount
from tables.lib.amounts import display_amount

from .names import ACTIONS, FOLLOWINGS, OFFERS
from .sentences import list_text

_MESSAGES: dict[Problem, StrOrPromise] = {
    Problem.NOT_AN_AMOUNT: _("%(value)s is not an amount with at most two decimals, such as 7.50."),
    Problem.AMOUNT_TOO_LARGE: _("%(value)s is too large."),
    Problem.NOT_ODDS: _("%(value)s is not odds. Write two positive whole numbers, such as 3:2."),
    Problem.NOT_A_CARD: _(
        "%(value)s is not a card. Write a rank (A 2-9 T J Q K) and a suit (S H D C), such as TS."
    ),
    Problem.NOT_A_COLOR: _("%(value)s is not a colour such as #c62f36."),
    Problem.NOT_A_FLAG: _("%(value)s is neither true nor false."),
    Problem.NOT_A_LIST: _("Expected a list, but found %(value)s."),
    Problem.NOT_A_TABLE: _("Expected keys with values, but found %(value)s."),
    Problem.NOT_TEXT: _("Expected text, but found %(value)s."),
    Problem.NOT_ONE_OF: _("%(value)s is not one of: %(allowed)s."),
    Problem.NOT_POSITIVE: _("The amount must be more than zero, not %(amount)s."),
    Problem.OUT_OF_RANGE: _("%(value)s is not a whole number from %(lowest)s to %(highest)s."),
    Problem.UNKNOWN_KEY: _("The key %(key)s is unknown."),
    Problem.MISSING_KEY: _("The key %(key)s is missing."),
    Problem.REPEATED_KEY: _("The key %(key)s is given twice."),
    Problem.LIMITS_CROSSED: _("The minimum, %(least)s, is above the maximum, %(most)s."),
    Problem.NO_TOTALS: _("List at least one total to double on."),
    Problem.SIDE_BET_COUNT: _("A house has at most %(highest)s side bets, not %(count)s."),
    Problem.NOT_A_BET_NAME: _(
        "%(value)s cannot name a side bet. Use small letters, digits and _, and put any other "
        "words in its title."
    ),
    Problem.LINE_COUNT: _("A side bet has 1 to %(highest)s lines, not %(count)s."),
    Problem.NO_CONDITION: _("This line has no condition. Give it at least one."),
    Problem.KIND_BESIDE_RANKS: _(
        "A line cannot have both ranks and of_a_kind. For a pair of queens, write the ranks QQ."
    ),
    Problem.NOT_FOR_THESE_CARDS: _("The condition %(key)s cannot be used with cards = %(cards)s."),
    Problem.NOT_A_SPAN: _("A range is two numbers, the lower first, such as [22, 26]."),
    Problem.NOT_RANKS: _("%(value)s is not ranks. Write some of A 2-9 T J Q K, such as 678."),
    Problem.ONLY_TRUE: _(
        "This condition can only be true, not %(value)s. To drop it, leave it out."
    ),
    Problem.CHIP_COUNT: _("A chip set has from 1 to %(highest)s chips."),
    Problem.REPEATED_CHIP: _("Two chips are worth %(amount)s."),
    Problem.SMALLEST_CHIP_MISSING: _(
        "The chip set needs a chip worth %(chip)s, the smallest chip of these rules."
    ),
    Problem.ODDS_TOO_LONG: _("At a live table neither number of the odds may pass %(longest)s."),
    Problem.STEP_COUNT: _(
        "A checklist has %(lowest)s to %(highest)s steps. Those that follow a rule, such as the "
        "burn, do not count toward the %(lowest)s."
    ),
    Problem.EMPTY_STEP: _("This step is empty. Give it words in en or ja, or name a stock step."),
    Problem.REPEATED_STEP: _("The step %(step)s is in this checklist twice."),
    Problem.STEPS_ALIKE: _(
        "Steps %(first)s and %(second)s read alike, so a trainee could not tell them apart."
    ),
    Problem.STEP_LEFT_OUT: _(
        "These rules call for the step %(step)s, which this checklist leaves out."
    ),
    Problem.OFF_CHIP_SIZE: _("%(amount)s is not a multiple of the smallest chip, %(chip)s."),
    Problem.OFF_BET_STEP: _("%(amount)s is not a multiple of the bet step, %(chip)s."),
    Problem.NOT_SHORT_TEXT: _("%(value)s is not plain text of at most %(longest)s characters."),
    Problem.BELOW_MINIMUM: _("%(amount)s is below the minimum of %(least)s."),
    Problem.ABOVE_MAXIMUM: _("%(amount)s is above the maximum of %(most)s."),
    Problem.NO_SUCH_SPOT: _("There is no spot %(spot)s."),
    Problem.NO_SUCH_SIDE_BET: _("These rules have no side bet %(name)s."),
    Problem.BETS_CLOSED: _("Betting is closed for this round."),
    Problem.ALREADY_BET: _("Spot %(spot)s already has a bet."),
    Problem.NO_BET: _("Spot %(spot)s has no bet."),
    Problem.TOO_MANY_BETTORS: _("There are too many bettors: a spot takes at most %(highest)s."),
    Problem.NOBODY_TO_BACK: _("Spot %(spot)s has no bet to bet behind."),
    Problem.STILL_BACKED: _("Others are betting behind spot %(spot)s."),
    Problem.BACKER_NOT_ASKED: _("There is no split or double to answer."),
    Problem.ANSWER_NOT_ALLOWED: _(
        "%(answer)s is not an answer here. The choices are: %(answers)s."
    ),
    Problem.NOT_OFFERED: _("%(offer)s is not on offer to this hand."),
    Problem.OUT_OF_TURN: _("It is not spot %(spot)s’s turn."),
    Problem.ACTION_NOT_ALLOWED: _("%(action)s is not allowed here. The choices are: %(actions)s."),
    Problem.TAKES_NO_AMOUNT: _("This move takes no amount."),
    Problem.EXACT_STAKE: _("This stake must be exactly %(amount)s."),
    Problem.STEP_NOT_DUE: _("That step is not due."),
    Problem.ROUND_OVER: _("The round is over."),
    Problem.NOT_JSON: _(
        "This line is not valid JSON (near character %(column)s). Write each round on one line."
    ),
    Problem.UNKNOWN_ENCODING: _("The file is not text in a known encoding. Save it as UTF-8."),
    Problem.BAD_BYTES: _(
        "This line is not %(encoding)s text: it is damaged, or has another encoding. "
        "Save the file as UTF-8."
    ),
    Problem.LINE_TOO_LONG: _("This line is longer than %(longest)s characters."),
    Problem.SPOT_COUNT: _("A round has 1 to %(highest)s spots, not %(count)s."),
    Problem.ACTION_MISSING: _("An action is missing for the hand %(cards)s."),
    Problem.ACTION_LEFT_OVER: _("%(action)s is left over: the spot was not asked again."),
    Problem.ANSWER_MISSING: _("An answer to the owner’s %(action)s is missing."),
    Problem.ANSWER_LEFT_OVER: _("%(answer)s is left over: the backer was not asked again."),
    Problem.TOO_FEW_CARDS: _("The round needs more cards than the %(count)s given."),
    Problem.TOO_MANY_COPIES: _(
        "%(card)s is drawn %(copies)s times, but the shoe holds only %(decks)s."
    ),
    Problem.RULES_FILE_TOO_LARGE: _(
        "This file is over %(kilobytes)s KB, too large for a rules file."
    ),
    Problem.NOT_TOML: _(
        "%(value)s is not TOML. Write one setting a line, such as decks = 6, "
        "and start a comment with #."
    ),
    Problem.NOT_A_TOML_VALUE: _(
        "The value in %(value)s cannot be read. Put words and odds in straight quotation marks, "
        "and write numbers without commas or units."
    ),
    Problem.LEFT_OPEN: _("A quotation mark or a bracket is not closed by the end of %(value)s."),
    Problem.MISSING_COMMA: _("A comma is missing before %(value)s."),
    Problem.BRACES_OVER_LINES: _(
        "%(value)s does not close its brace. Write all that is between { and } on one line."
    ),
    Problem.STRAY_BACKSLASH: _("%(value)s has a lone backslash. Write it twice, or leave it out."),
    Problem.SET_TWICE: _("%(value)s sets a key that is already set."),
    Problem.TOO_INTRICATE: _("This line is nested too deeply, or has too long a word or number."),
    Problem.NOT_A_BARE_FLAG: _(
        "The value in %(value)s cannot be read. Write true or false, without quotation marks."
    ),
    Problem.NOT_A_BARE_NUMBER: _(
        "The value in %(value)s cannot be read. "
        "Write a whole number in digits, without quotation marks or units."
    ),
    Problem.PREMIUM_NOT_LEFT_OUT: _(
        "%(value)s is not odds. To turn a premium hand off, leave its key out of the file."
    ),
    Problem.MISPLACED_KEY: _(
        "The key %(key)s does not belong here. To set it for the whole game, "
        "move it above the first table heading, which is a line in square brackets."
    ),
    Problem.WRONG_HEADING: _("The key %(key)s belongs under the heading %(heading)s."),
    Problem.MISSPELT_KEY: _("The key %(key)s is unknown. The nearest key is %(near)s."),
    Problem.RECORD_TOO_LARGE: _("This file is over %(kilobytes)s KB, too large for a shoe record."),
    Problem.RECORD_NOT_JSON: _(
        "This file is not valid JSON. Download the record again from the shoe’s page."
    ),
    Problem.NOT_A_RECORD: _(
        "This file is not a shoe record. Download one from the page of a retired shoe."
    ),
    Problem.UNKNOWN_RECORD_VERSION: _(
        "This record has version %(value)s, but this Cutcard reads only up to version %(known)s."
    ),
    Problem.NOT_64_HEX_DIGITS: _("%(value)s is not 64 hexadecimal digits (0-9 and a-f)."),
    Problem.SEED_NOT_HASHED: _("The seed does not give the published hash."),
    Problem.OTHER_HASH_NOTED: _(
        "The seed does not give the hash that you noted. "
        "Either that hash belongs to another shoe, or the seed was changed."
    ),
    Problem.ROUND_OUT_OF_ORDER: _(
        "Round %(round)s is repeated or out of order: it follows round %(previous)s."
    ),
    Problem.ROUND_MISPLACED: _(
        "Round %(round)s starts at place %(place)s, but the next place in the shoe is "
        "%(expected)s. A card or a round before it was added, dropped or skipped."
    ),
    Problem.ROUND_BEHIND_CUT_CARD: _("Round %(round)s starts after the cut card came out."),
    Problem.WRONG_CARD: _(
        "Card %(number)s of round %(round)s is %(card)s, "
        "but the seed puts %(expected)s there, at place %(place)s of the shoe."
    ),
    Problem.CARD_BEYOND_SHOE: _(
        "Card %(number)s of round %(round)s is dealt after the shoe and its discards ran out."
    ),
    Problem.CARDS_WERE_LEFT: _(
        "Round %(round)s is void for lack of cards, but there was a card at place %(place)s."
    ),
    Problem.WRONG_CARD_COUNT: _(
        "The record says that the shoe was dealt to place %(place)s, but its rounds end at place "
        "%(expected)s. A card or a round at the end was added or dropped."
    ),
}
_AMOUNTS = {"amount", "least", "most", "chip"}
_ITEMS: dict[str, StrOrPromise] = {
    "line": _("line %(number)s"),
    "spots": _("spot %(number)s"),
    "actions": _("action %(number)s"),
    "behind": _("backer %(number)s"),
    "answers": _("answer %(number)s"),
    "lines": _("pay line %(number)s"),
    "cards": _("card %(number)s"),
    "rounds": _("entry %(number)s of the rounds"),
}


def _in_words(name: str, value: str | int) -> object:
    if name in _AMOUNTS:
        return display_amount(parse_amount(value))
    if name == "offer":
        return OFFERS[str(value)]
    if name in {"action", "actions"}:
        return list_text(ACTIONS[action] for action in str(value).split(", "))
    if name in {"answer", "answers"}:
        return list_text(FOLLOWINGS[answer] for answer in str(value).split(", "))
    return value


def explain(error: BlackjackError) -> str:
    """What is wrong, without where."""
    params = {name: _in_words(name, value) for name, value in error.params.items()}
    return str(_MESSAGES[error.problem]) % params


def explain_in_file(error: BlackjackError, line: int | None = None) -> str:
    """What is wrong and where, as in "line 3, spot 2, action 1: …"."""
    places = [] if line is None else [gettext("line %(number)s") % {"number": line}]
    for part in error.where:
        if isinstance(part, str):
            places.append(part)
        elif places[-1] in _ITEMS:
            places[-1] = str(_ITEMS[places[-1]]) % {"number": part}
        else:
            places[-1] += f" {part}"
    if not places:
        return explain(error)
    words = {"place": list_text(places), "problem": explain(error)}
    return gettext("%(place)s: %(problem)s") % words
