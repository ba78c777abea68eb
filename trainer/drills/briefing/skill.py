"""Shows and marks a briefing's questions, each by the skill that it is borrowed from."""

from collections.abc import Callable
from dataclasses import replace

from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from tables.houserules.settings.block import Path
from tables.wording.calls import house_call
from tables.wording.routines import step_gloss, step_words
from tables.wording.rules import rounding_line
from tables.wording.sentences import in_a_row
from trainer.dealing.mistakes import Mistake
from trainer.dealing.notation import Json

from ..answers import Money, OneOf, Option
from ..course import all_skills
from ..exhibits.basic import Listed, Printed
from ..exhibits.pay_tables import line_label, spelled_out
from ..skill import ROUNDING_SETTINGS, Explanation, Posed, Question, Skill
from ..skills.cards.results import Ending, result_name
from .drawn import LAPSED, Drawn
from .plain import CHIPS, OFFER, SETTING, ChipsChanged, OfABriefing, OfferMade, SettingNow
from .topics import lines_by_setting

OLD_RULE = "old_rule"
_OWN: dict[str, Callable[[House], Skill]] = {
    SETTING: SettingNow,
    OFFER: OfferMade,
    CHIPS: ChipsChanged,
}
# What these print is part of the case. Any other skill prints the rule, which is what is asked.
_KEEP_THEIR_PRINT = (SETTING, "side-bets", "calls", "irregularities", "table-routines")


def as_question(drawn: Drawn, about: Path, place: int) -> Question:
    """`place` is where among the options an old answer goes that the skill no longer offers."""
    given: dict[str, Json] = {"about": list(about), "asked": drawn.given, "was": drawn.was}
    if drawn.lapsed:
        given["lapsed"] = [drawn.lapsed, place]
    if drawn.is_rounded and about[0] not in ROUNDING_SETTINGS:
        given["is_rounded"] = True
    return Question(f"{drawn.skill}/{drawn.kind}", given, drawn.key)


class BriefingSkill(OfABriefing):
    """It is in no course, so `all_skills` lacks it. Every `house` is the new version's.

        skill = BriefingSkill(before)
        posed = skill.pose(after, question.kind, question.given)
        reply = posed.form.read(sent)  # Raises UnreadableError, which is no miss.
        is_right = reply.value == question.key
        mistake = None if is_right else skill.diagnose(after, question, reply.value)
        working = skill.explain(after, question.kind, question.given)

    `Asked(number, version_id, skill, after, posed)` is what trainer/practice/asked.html draws, and
    an `Answered` whose `asked` is that is what miss.html draws. The answer that was right under
    the old rules is diagnosed as OLD_RULE. Amounts are typed, so no chips are judged.

    A kind is a skill's name and one of its kinds. `given` has that skill's own as `asked`, the
    path of the setting that it is `about`, and the answer that `was` right, if the case arose.
    """

    name = "briefing"

    def _lender(self, kind: str) -> tuple[Skill, str]:
        name, own_kind = kind.split("/")
        return _OWN[name](self.before) if name in _OWN else all_skills()[name], own_kind

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        skill, own_kind = self._lender(kind)
        prompt, exhibits, form = skill.pose(house, own_kind, given["asked"])
        if not kind.startswith(_KEEP_THEIR_PRINT):
            exhibits = [each for each in exhibits if not isinstance(each, Printed | Listed)]
            if given.get("is_rounded"):
                exhibits = [*exhibits, rounding_line(house.rules)]
        if isinstance(form, Money):
            form = Money(house, form.label)
        elif isinstance(form, OneOf):
            form = replace(form, options=self._options(kind, given, form))
        return Posed(prompt, exhibits, form)

    def _options(self, kind: str, given: Json, form: OneOf) -> list[Option]:
        options = list(form.options)
        if kind.startswith("hand-result"):
            # The odds under "Blackjack" would answer another question.
            options = [option._replace(gloss="") for option in options]
        if "lapsed" in given:
            name, place = given["lapsed"]
            options.insert(place, Option(LAPSED, *self._lapsed_words(kind, given["asked"], name)))
        return options

    def _lapsed_words(self, kind: str, asked: Json, name: str) -> tuple[str, str]:
        before = self.before
        match kind.partition("/")[0]:
            case "calls":
                call = house_call(name, before.calls)
                return call.english, call.gloss
            case "table-routines":
                step = before.routine_step(name)
                return step_words(before, step), step_gloss(before, step)
            case "side-bets":
                bet = before.rules.side_bets[asked["side_bet"]]
                return line_label(bet, bet.line(name)), spelled_out(bet.line(name))
        return result_name(Ending(name)), ""

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        skill, own_kind = self._lender(kind)
        working = skill.explain(house, own_kind, given["asked"])
        if given["was"] is None:
            return working
        if given["was"] == working.result:
            return working.after(_("The answer to this one has not changed."))
        was = self.pose(house, kind, given).form.words(given["was"])
        return working.after(_("Under the old rules, the answer was: %(answer)s") % {"answer": was})

    def diagnose(self, house: House, question: Question, answer: Json) -> Mistake | None:
        given = question.given
        if answer == given["was"]:
            lines = lines_by_setting(self.before, house).get(tuple(given["about"]), [])
            # Of several lines, most would be beside the point.
            change = lines[0] if len(lines) == 1 else ""
            return Mistake(OLD_RULE, in_a_row(_("That is the old rule."), change))
        skill, own_kind = self._lender(question.kind)
        return skill.diagnose(house, Question(own_kind, given["asked"], question.key), answer)
