"""Opening the table, the shuffle and cut, relief and closing, in the house's order."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from random import Random

from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.errors import MalformedError
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.routines import Checklist, Routine, RoutineStep
from tables.wording.routines import (
    TITLES,
    check_readings,
    step_call,
    step_gloss,
    step_reason,
    step_words,
)
from tables.wording.sentences import labelled
from trainer.dealing.mistakes import Mistake
from trainer.dealing.notation import Json
from trainer.drills.answers import InOrder, OneOf, Option
from trainer.drills.exhibits.basic import Exhibit, Listed, Printed
from trainer.drills.exhibits.calls import CallToHear
from trainer.drills.skill import Explanation, Group, Kind, Posed, Question, Skill

NEXT, PART, WHOLE = "next", "part", "whole"
# The one call that only a step's reason names. It is in English in both languages.
_DEALERS_CUT = "Dealer’s cut"
_TITLES = {
    NEXT: gettext_lazy("{routine}: the next step"),
    PART: gettext_lazy("{routine}: a few steps"),
    WHOLE: gettext_lazy("{routine}: every step"),
}
_OCCASIONS = {
    Routine.OPENING: gettext_lazy("The table is closed, and you are to open it."),
    Routine.SHUFFLE: gettext_lazy("The cards are new, or the cut card’s round is over."),
    Routine.RELIEF: gettext_lazy("One dealer is to take over from another."),
    Routine.CLOSING: gettext_lazy("The last round is over, and the table is to close."),
}
_MOST_OPTIONS = 4
_PART_LENGTHS = (3, 4)


def _split(kind: str) -> tuple[Routine, str]:
    routine, extent = kind.split("_")
    return Routine(routine), extent


def _asked(house: House, kind: str, given: Json) -> Checklist:
    """The steps that make the key."""
    routine, extent = _split(kind)
    steps = house.checklist(routine)
    return steps if extent == WHOLE else steps[given["start"] :][: given["length"]]


def _key(kind: str, asked: Checklist) -> Json:
    codes = [step.code for step in asked]
    return "".join(codes) if _split(kind)[1] == NEXT else codes


def _mixed(steps: Sequence[RoutineStep], salt: str) -> list[RoutineStep]:
    """The same for a stored question in any language and any release, as `shuffle` may not be."""
    return sorted(steps, key=lambda step: sha256(f"{salt}{step.code}".encode()).digest())


def _offered(house: House, kind: str, given: Json) -> list[RoutineStep]:
    routine, extent = _split(kind)
    steps = list(_asked(house, kind, given))
    if extent == NEXT:
        every, start = house.checklist(routine), given["start"]
        others = [step for place, step in enumerate(every) if place not in (start - 1, start)]
        steps += _mixed(others, f"others {given['mix']}")[: _MOST_OPTIONS - 1]
    return _mixed(steps, str(given["mix"]))


def _with_reason(house: House, step: RoutineStep) -> str:
    words, reason = step_words(house, step), step_reason(step)
    return _("%(step)s. %(reason)s") % {"step": words, "reason": reason} if reason else words


def _in_the_lesson(house: House, step: RoutineStep) -> Exhibit:
    line, call = _with_reason(house, step), step_call(house, step)
    if _DEALERS_CUT in step_reason(step):
        return CallToHear(_DEALERS_CUT, line)
    return CallToHear(call.english, line) if call else line


def _is_answerable(house: House) -> bool:
    """A rules file given to `cutcard worksheet` has not been through the editor."""
    try:
        check_readings(house)
    except MalformedError:
        return False
    return True


class TableRoutines(Skill):
    """`given` has `mix`, which orders the options, and for a part its `start` and `length`."""

    name = "table-routines"
    group = Group.PROCEDURE
    place = 35
    depends_on = (
        "shuffler",
        "burn",
        "procedure.burn_at_relief",
        "procedure.floor_calls",
        "procedure.checklists",
    )
    is_rechecked_undrilled = False
    title = gettext_lazy("Table routines")
    kinds = tuple(
        Kind(f"{routine}_{extent}", level, format_lazy(title, routine=TITLES[routine]))
        for level, (extent, title) in enumerate(_TITLES.items(), 1)
        for routine in Routine
    )
    target_milliseconds = 25000

    def applies_to(self, house: House) -> bool:
        return _is_answerable(house)

    def lesson(self, house: House) -> Iterator[Exhibit]:
        yield _(
            "Around the rounds come routines that protect the chips and the cards. Every house "
            "has its own way of doing them, and these are this house’s checklists."
        )
        for routine in Routine:
            if steps := house.checklist(routine):
                yield Printed(str(TITLES[routine]), str(_OCCASIONS[routine]))
                yield Listed([_in_the_lesson(house, step) for step in steps], is_numbered=True)
        if not house.checklist(Routine.SHUFFLE):
            yield _("With a continuous shuffler, you never stop to shuffle the shoe.")

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        routine, extent = _split(kind)
        count, given = len(house.checklist(routine)), {"mix": random.randrange(2**31)}
        length = {NEXT: 1, PART: random.choice(_PART_LENGTHS), WHOLE: 0}[extent]
        if length >= count:
            return None
        if length:
            given |= {"start": random.randint(0, count - length), "length": length}
        asked = _asked(house, kind, given)
        if _offered(house, kind, given) == list(asked):
            return None
        return Question(kind, given, _key(kind, asked))

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        routine, extent = _split(kind)
        options = [
            Option(step.code, step_words(house, step), step_gloss(house, step))
            for step in _offered(house, kind, given)
        ]
        heading = Printed(str(TITLES[routine]))
        if extent != NEXT:
            prompt = (
                _("Put all the steps in order.")
                if extent == WHOLE
                else _("These are some of the steps. Put them in order.")
            )
            return Posed(prompt, [heading], InOrder(options, len(options), is_each_once=True))
        if not given["start"]:
            return Posed(_("Which step comes first?"), [heading], OneOf(options))
        last = house.checklist(routine)[given["start"] - 1]
        done = labelled(_("Just done"), step_words(house, last))
        return Posed(_("Which step comes next?"), [heading, done], OneOf(options))

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        routine, asked = _split(kind)[0], _asked(house, kind, given)
        lines = [
            _with_reason(house, step) if step in asked else step_words(house, step)
            for step in house.checklist(routine)
        ]
        working = Explanation([Listed(lines, is_numbered=True)], _key(kind, asked))
        return working.after(_("This is the house’s order."))

    def diagnose(self, house: House, question: Question, answer: Json) -> Mistake | None:
        routine, extent = _split(question.kind)
        order = [step.code for step in house.checklist(routine)]
        pairs = (
            [(question.key, answer)] if extent == NEXT else zip(question.key, answer, strict=True)
        )
        due, picked = next((due, picked) for due, picked in pairs if due != picked)
        told = {
            "due": step_words(house, house.routine_step(due)),
            "picked": step_words(house, house.routine_step(picked)),
        }
        if order.index(picked) < order.index(due):
            return Mistake("step_done_before", _("“%(picked)s” is done by then.") % told)
        return Mistake("step_skipped", _("“%(due)s” comes before “%(picked)s”.") % told)
