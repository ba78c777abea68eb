"""Questions that a skill draws itself, kept if they are on the change, and answered both ways."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from random import Random

from django.utils import translation

from tables.blackjack.cards import format_cards
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.irregularities import Irregularity, Remedy
from tables.blackjack.house.routines import LANGUAGES, Routine, RoutineStep
from tables.wording.routines import step_words
from trainer.dealing.notation import Json

from ..course import TRIES, all_skills
from ..rounds import cards_of
from ..skill import Question
from ..skills.procedure.irregularities import FAULTS_BY_KIND
from ..skills.procedure.situations import MISHAPS
from ..skills.procedure.table_routines import NEXT
from .drawn import LAPSED, Draw, Drawn, Point, WithNearCases
from .hand_questions import points_of
from .plain import options_of, setting_now
from .versions import Versions

# Each is as a dealer could draw it under either rule.
_SOFT_17 = ("A6", "24A", "A33", "5AA", "A2A3", "4AAA", "22A2", "2A2AA")
_NEAR_SOFT_17 = ("K6A", "A5QA", "97A", "A4T2", "A7", "25A", "A5", "32A", "4AA", "T5A")
_MIXES = 2**31


def _asked(
    name: str, house: House, kinds: Sequence[str], wanted: Callable[[Json], bool], random: Random
) -> Question | None:
    skill = all_skills()[name]
    tries = (skill.ask(house, random.choice(kinds), random) for _ in range(TRIES))
    fitting = (each for each in tries if each and wanted(each.given))
    return next((each for each in fitting if skill.is_realistic(house, each)), None)


def _answered(versions: Versions, name: str, asked: Question, gist: Hashable) -> Drawn:
    """For a question with no round and no amount, which reads the same under any rules."""
    key, was, undone = (
        str(all_skills()[name].explain(house, asked.kind, asked.given).result)
        for house in (versions.after, versions.before, versions.undone)
    )
    return Drawn(name, asked.kind, asked.given, key, was, undone, gist, key)


def dealer_draws(versions: Versions) -> Draw:
    def on(kind: str, hands: Sequence[str]) -> Draw:
        def draw(random: Random) -> Drawn | None:
            cards = cards_of(versions.after, random.choice(hands), random)
            if cards is None:
                return None
            asked = Question(kind, {"cards": format_cards(cards)}, None)
            return _answered(versions, "dealer-draws", asked, points_of(cards))

        return draw

    return WithNearCases(on("soft_17", _SOFT_17), on("hard_ace", _NEAR_SOFT_17))


def surrender_signal(versions: Versions) -> Draw:
    def draw(random: Random) -> Drawn | None:
        name = "hand-signals"
        asked = _asked(name, versions.after, ["surrender_form"], bool, random)
        if asked is None:
            return None
        drawn = _answered(versions, name, asked, str(asked.given["gesture"]))
        return drawn._replace(was=None) if versions.before.rules.surrender == "none" else drawn

    return draw


def backers(versions: Versions, kind: str) -> Draw:
    """For a house that had none."""

    def draw(random: Random) -> Drawn | None:
        skill, after = all_skills()["betting-behind"], versions.after
        asked = skill.ask(after, kind, random)
        if asked is None or not asked.given["bettor"] or not skill.is_realistic(after, asked):
            return None
        key = asked.key
        return Drawn(skill.name, kind, asked.given, key, None, None, (kind, key), key)

    return draw


def reworded_call(versions: Versions) -> Draw:
    def draw(random: Random) -> Drawn | None:
        name, call = "calls", versions.path[-1]
        kinds = ("round", "offers")
        asked = _asked(name, versions.after, kinds, lambda given: given["call"] == call, random)
        if asked is None:
            return None
        return Drawn(name, asked.kind, asked.given, call, LAPSED, None, call, call, lapsed=call)

    return draw


def floor_call(versions: Versions) -> Draw:
    def draw(random: Random) -> Drawn | None:
        name, call = "calls", versions.path[-1]
        kinds = ("wait_chips", "wait_play")
        asked = _asked(name, versions.after, kinds, lambda given: given["call"] == call, random)
        return _answered(versions, name, asked, ("wait", call)) if asked else None

    return draw


def remedy(versions: Versions) -> Draw:
    after, fault, name = versions.after, Irregularity(versions.path[-1]), "irregularities"
    kinds = [kind for kind, faults in FAULTS_BY_KIND.items() if fault in faults and kind != "who"]
    own = [key for key, mishap in MISHAPS.items() if mishap.irregularity is fault]
    # The skill seldom asks about what is left to the floor, so it would be sought for long.
    is_set = after.procedure.written_remedy(fault) is not Remedy.CALL_FLOOR
    can_be_asked = kinds and is_set and any(MISHAPS[key].is_possible(after) for key in own)

    def draw(random: Random) -> Drawn | None:
        if not can_be_asked:
            return None
        asked = _asked(name, after, kinds, lambda given: given["mishap"] in own, random)
        if not asked:
            return None
        drawn = _answered(versions, name, asked, asked.given["mishap"])
        # The skill never sets two remedies that are much alike against each other.
        return drawn if drawn.was in asked.given["options"] else None

    return draw


def who_mends(versions: Versions) -> Draw:
    """The skill asks only where the dealer may mend, so that version draws the case."""
    house = max(versions.after, versions.undone, key=lambda h: h.procedure.mended_by == "dealer")

    def draw(random: Random) -> Drawn | None:
        name = "irregularities"
        asked = _asked(name, house, ["who"], bool, random)
        return _answered(versions, name, asked, ("who", asked.given["mishap"])) if asked else None

    return WithNearCases(draw, draw)


def _readings(house: House, step: RoutineStep) -> list[str]:
    readings = []
    for language in LANGUAGES:
        with translation.override(language):
            readings.append(step_words(house, step))
    return readings


def _step_after(versions: Versions, routine: Routine, place: int) -> Draw:
    """Which step comes at this place, with the one that used to as an option."""
    old, new = versions.before.checklist(routine), versions.after.checklist(routine)
    following = dict(zip(["", *(step.code for step in old)], old, strict=False))
    habit = following.get(new[place - 1].code if place else "")
    skill, kind, key = all_skills()["table-routines"], f"{routine}_{NEXT}", new[place].code

    def draw(random: Random) -> Drawn:
        given = {"mix": random.randrange(_MIXES), "start": place, "length": 1}
        drawn = Drawn(skill.name, kind, given, key, None, None, (routine, place), key)
        if habit is None:
            return drawn
        offered = [option.value for option in options_of(skill.pose(versions.after, kind, given))]
        if habit.code in offered and habit.code != key:
            return drawn._replace(was=habit.code)
        return drawn._replace(was=LAPSED, lapsed=habit.code)

    return draw


def routine_points(versions: Versions, routine: Routine, old_house: House) -> Iterator[Point]:
    """Each step that is new, reworded or dropped since `old_house`, and any new order."""
    after = versions.after
    old, new = (
        {step.code: _readings(house, step) for step in house.checklist(routine)}
        for house in (old_house, after)
    )
    if not (old and new):
        return
    for place, code in enumerate(new):
        if old.get(code) != new[code]:
            yield Point([_step_after(versions, routine, place)])
    still_said = {words for readings in new.values() for words in readings}
    for code in old:
        if code not in new and still_said.isdisjoint(old[code]):
            yield Point([setting_now(versions, ("procedure", "checklists", str(routine), code))])
    if [code for code in old if code in new] != [code for code in new if code in old]:
        came_after = dict(zip(old, ["", *old], strict=False))
        moved = (
            place
            for place, (code, last) in enumerate(zip(new, ["", *new], strict=False))
            if came_after.get(code) != last
        )
        yield Point([_step_after(versions, routine, place) for place in moved])
