"""Which chips an answer from the tray is taught and judged in."""

from dataclasses import replace
from random import Random

import pytest

from tables.blackjack.house.chips import Pile
from tables.blackjack.house.paying import payment_for
from tables.blackjack.house.working import stake_of
from tables.blackjack.money import parse_amount
from tables.blackjack.scripting import SpotScript
from tests.fixtures import house_with
from tests.trainer.chip_sums import CHIP_HOUSES
from tests.trainer.houses import HEAPS, HOUSES, questions_of
from trainer.dealing.notation import write_piles
from trainer.drills.answers import Money
from trainer.drills.course import Course, all_skills
from trainer.drills.exhibits.basic import in_words
from trainer.drills.exhibits.chip_film import ChipFilm, cutting_down, sizing_in
from trainer.drills.skill import Group, Question
from trainer.drills.skills.payouts.spot import PlayedSpot
from trainer.drills.worksheets.paper import Entry

METHODS = ("colour", "fewest", "either")
SKILLS = all_skills()
IN_CHIPS = [skill for skill in SKILLS.values() if skill.group in (Group.PAYOUTS, Group.CHIPS)]
HOUSE = house_with()


def piles(written):
    """One 25 and four 5s are "25 5*4"."""
    parts = (part.partition("*") for part in written.split())
    return tuple(Pile(parse_amount(value), int(count or 1)) for value, _star, count in parts)


def paying(method, house=HOUSE):
    return replace(house, procedure=replace(house.procedure, pay_method=method))


def proper_under(name, question, chips):
    assert stake_of(piles(chips)) == parse_amount(question.key)
    judged = (SKILLS[name].is_proper(paying(method), question, piles(chips)) for method in METHODS)
    return " ".join(method for method, is_proper in zip(METHODS, judged, strict=True) if is_proper)


@pytest.mark.sample(2)
@pytest.mark.parametrize("house", (CHIP_HOUSES | HEAPS).values(), ids=CHIP_HOUSES | HEAPS)
def test_every_answer_from_the_tray_is_taught_in_chips_that_pass_and_a_heap_fails(house):
    for skill in IN_CHIPS:
        for question in questions_of(skill, house, each=2):
            for each in (paying(method, house) for method in METHODS):
                form = skill.pose(each, question.kind, question.given).form
                taught = skill.proper_chips(each, question)
                assert (taught is not None) == (isinstance(form, Money) and bool(form.tray))
                if taught is None:
                    continue
                assert form.method and {pile.value for pile in taught} <= set(form.tray)
                assert stake_of(taught) == parse_amount(question.key)
                assert skill.is_proper(each, question, taught), (question, taught)
                heap = Pile(form.tray[0], stake_of(taught) // form.tray[0])
                if heap.chips > 100 and heap.value < taught[0].value:
                    assert not skill.is_proper(each, question, (heap,)), question


@pytest.mark.parametrize(
    ("kind", "hands", "doubled", "key", "chips", "methods"),
    [
        ("double_wins", ["56T"], 0, "60", "5*12", "colour either"),
        ("double_wins", ["56T"], 0, "60", "25*2 5*2", "fewest either"),
        ("split_wins", ["8T", "8A"], None, "60", "5*12", "colour either"),
        ("split_wins", ["8T", "8A"], None, "60", "25*2 5*2", "fewest either"),
        # With the stakes included, nothing but needless change is held against it.
        ("double_returned", ["56T"], 0, "120", "5*24", "colour fewest either"),
        ("double_returned", ["56T"], 0, "120", "100 5*4", "colour fewest either"),
        ("double_returned", ["56T"], 0, "120", "25*2 5*14", "colour fewest either"),
        ("double_returned", ["56T"], 0, "120", "100 1*20", ""),
    ],
)
def test_a_spot_of_six_fives(kind, hands, doubled, key, chips, methods):
    script = SpotScript(hands, doubled=doubled)
    spot = PlayedSpot.deal(HOUSE, script, "T7", piles("5*6"), Random(0))
    assert proper_under("doubles-splits", Question(kind, spot.write(), key), chips) == methods


@pytest.mark.parametrize(
    ("chips", "methods"),
    [("5*6", "colour either"), ("25 5", "fewest either"), ("5*5 1*5", "")],
)
def test_insurance_is_paid_by_its_own_chips_and_not_the_bets(chips, methods):
    given = {"chips": write_piles(piles("25 5")), "insurance": write_piles(piles("5*3"))}
    assert proper_under("insurance", Question("pays_mixed", given, "30"), chips) == methods


@pytest.mark.parametrize(
    ("name", "given", "proper", "improper"),
    [
        ("buy-in", {"cash": [{"note": "100", "count": 1}], "cut": []}, "25*4", "1*100"),
        ("change", {"chips": write_piles(piles("100")), "bet": "0"}, "5*19 1*5", "25*3 1*25"),
        ("colour-up", {"chips": write_piles(piles("5*20"))}, "100", "25*4"),
    ],
)
def test_exchanges_do_not_go_by_the_method_of_paying(name, given, proper, improper):
    question = Question(SKILLS[name].kinds[0].name, given, "100")
    assert proper_under(name, question, proper) == " ".join(METHODS)
    assert proper_under(name, question, improper) == ""


@pytest.mark.parametrize(
    ("method", "way", "key"),
    [
        ("colour", "colour for colour", "45 (for example, 9 chips of 5)"),
        ("fewest", "in the fewest chips", "45 (for example, 1 chip of 25, 4 chips of 5)"),
    ],
)
def test_the_lesson_the_question_and_the_worksheet_agree(method, way, key):
    house, skill = paying(method), SKILLS["blackjack-payout"]
    question = Question("even_pile", {"cards": "AS KH", "chips": write_piles(piles("5*6"))}, "45")
    entry = Entry(house, skill, skill.kinds[0], question)

    assert entry.key_text == key
    assert entry.posed.form.method == f"Pay {way}."
    assert not any(isinstance(step, ChipFilm) for step in entry.working)
    assert f"This house pays {way}" in " ".join(in_words(one, house) for one in skill.lesson(house))


def test_a_house_that_pays_in_the_fewest_is_never_told_to_match_chips():
    house = paying("fewest", HOUSES["everything"])
    for skill in Course(HOUSES["everything"]).skills:
        if skill.group is Group.PAYOUTS:
            shown = list(skill.lesson(house))
            for question in questions_of(skill, HOUSES["everything"], each=1):
                shown += skill.explain(house, question.kind, question.given).steps
            text = " ".join(in_words(each, house) for each in shown).lower()
            assert "colour for colour" not in text and "size into" not in text


def on_the_felt(still):
    return [place.lying.piles for place in still.places if place.lying.piles]


def test_a_stack_is_cut_in_fours_and_fives_and_no_chip_comes_or_goes():
    (film,) = cutting_down(HOUSE, piles("25*9 5*10"), "%(amount)s", is_from_tray=False)
    last = film.stills[-1]

    assert {sum(map(stake_of, on_the_felt(still))) for still in film.stills} == {27_500}
    assert on_the_felt(last) == [piles(pile) for pile in ("25*4", "25*4", "25", "5*5", "5*5")]
    assert [place.lying.is_spread for place in last.places] == [False, True, True, False, True]
    assert [place.note for place in last.places] == ["100", "100", "25", "25", "25"]
    assert last.caption == "275"


@pytest.mark.parametrize(
    ("amount", "ending"),
    [("5250", ["25", "25", "5*2", "5*2", "5*3", "2.50"]), ("7000", ["25"] * 3 + ["5*2"] * 3)],
)
def test_each_colour_of_a_bet_ends_beside_its_match(amount, ending):
    (film,) = sizing_in(HOUSE, payment_for(HOUSE, piles("25 5*2"), int(amount)))
    assert on_the_felt(film.stills[-1]) == list(map(piles, ending))


def test_there_is_no_film_of_more_than_a_phone_can_show():
    assert not cutting_down(HOUSE, piles("25*20 5*20"), "%(amount)s", is_from_tray=True)
    assert not sizing_in(HOUSE, payment_for(HOUSE, piles("100 25 5 1"), 19_650))
