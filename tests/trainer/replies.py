"""What a trainee would send for a value, and the values that are nearly it."""

from tables.blackjack.money import format_amount, parse_amount
from trainer.drills.answers import EachOf, HandTotal, InOrder, Money, OneOf, SomeOf


def taught_for(attempt):
    """The chips in which the house would make its key, where it has a way."""
    return attempt.taught.proper_chips(attempt.rule_version.house, attempt.question)


def in_chips(form, value, taught=None):
    if taught:
        return {f"chip-{format_amount(pile.value)}": [str(pile.chips)] for pile in taught}
    rest, sent = parse_amount(value), {}
    usable = [chip for chip in form.tray if chip % form.tray[0] == 0]
    for chip in form.house.chips.stack(rest) if form.tray == form.house.chips.values else ():
        sent[f"chip-{format_amount(chip.value)}"] = [str(chip.chips)]
        rest -= chip.amount
    for chip in reversed(usable):
        count, rest = divmod(rest, chip)
        if count:
            sent[f"chip-{format_amount(chip)}"] = [str(count)]
    assert rest == 0, f"the tray cannot make {value}"
    return sent


def sent_for(form, value, taught=None):
    match form:
        case Money() if form.tray:
            return in_chips(form, value, taught)
        case Money() | HandTotal() | OneOf():
            return {"answer": [str(value)]}
        case EachOf():
            return {f"answer-{number}": [chosen] for number, chosen in enumerate(value, 1)}
        case SomeOf() | InOrder():
            return {"answer": list(value)}


def near_misses(form, key):
    match form:
        case Money():
            step = form.tray[0] if form.tray else form.house.rules.smallest_chip
            amount = parse_amount(key)
            near = (amount + step, amount - step, amount * 2)
            return [format_amount(miss) for miss in near if miss > 0 and miss != amount]
        case HandTotal():
            totals = [int(total) for total in key.split("/")]
            off_by_one = ["/".join(str(total + slip) for total in totals) for slip in (1, -1)]
            return off_by_one + ([str(total) for total in totals] if len(totals) > 1 else [])
    values = [option.value for option in form.options]
    match form:
        case OneOf():
            return [value for value in values if value != key]
        case SomeOf():
            toggled = ([v for v in values if (v in key) != (v == value)] for value in values)
            return [chosen for chosen in toggled if chosen]
        case EachOf() | InOrder():
            return [
                [*key[:place], value, *key[place + 1 :]]
                for place in range(len(key))
                for value in values
                if value != key[place]
            ]
