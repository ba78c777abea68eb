import json

import pytest
from django.utils import translation

from casino.cli import main
from tests.pages import words
from tests.trainer.houses import HOUSES
from trainer.drills.answers import InOrder, OneOf, SomeOf
from trainer.drills.course import Course, all_skills
from trainer.drills.skills.house_questions import HouseQuestions, Version, Written
from trainer.drills.worksheets.worksheet import Worksheet

COURSE = Course(HOUSES["everything"])
PAYOUT = all_skills()["blackjack-payout"]


def test_levels_get_even_shares_easier_first_and_no_bet_comes_twice():
    entries = list(Worksheet(COURSE, PAYOUT, "1").entries(40))
    assert [entry.kind.level for entry in entries] == sorted([1, 2, 3, 4] * 10)
    assert {entry.kind for entry in entries} == set(PAYOUT.kinds)
    assert len({entry.question.given["bet"] for entry in entries}) == 40


def test_a_few_questions_are_all_asked_before_any_comes_again():
    versions = (Version(f"Question {n}", "Yes", ("No", "Never"), "So.") for n in range(3))
    skill = HouseQuestions(tuple(Written(n, (("en", one),)) for n, one in enumerate(versions)))
    sheet = Worksheet(Course(COURSE.house, [skill]), skill, "1")
    kinds = ["question-0", "question-1", "question-2"]
    assert sorted(entry.kind.name for entry in sheet.entries()) == kinds
    assert sorted(entry.kind.name for entry in sheet.entries(9)) == sorted(kinds * 3)


@pytest.mark.parametrize("skill", COURSE.skills, ids=lambda skill: skill.name)
def test_both_languages_get_one_sheet_whose_key_names_the_right_letters(skill):
    sheet = Worksheet(COURSE, skill, "1")
    english = [entry.question for entry in sheet.entries(4)]
    with translation.override("ja"):
        entries = list(sheet.entries(4))
        assert [entry.question for entry in entries] == english
        for entry in entries:
            form, key = entry.posed.form, entry.question.key
            assert entry.key_text and entry.answer_lines
            if isinstance(form, OneOf | SomeOf | InOrder):
                for place, option in enumerate(form.options):
                    line = f"({chr(ord('A') + place)}) {option.label}"
                    assert entry.choice_lines[place].startswith(line)
                    is_right = option.value in (key if isinstance(key, list) else [key])
                    assert (line in entry.key_text) == is_right


def test_the_page_and_the_command_give_the_same_sheet(teacher, teach, capsys):
    main(["worksheet", "blackjack-payout", "--seed", "week 3", "--count", "6", "--json"])
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    chosen = {"skill": "blackjack-payout", "seed": "week　３", "count": "６"}
    page = teacher.get(f"{teach}worksheet/", chosen)
    assert [entry.question.given for entry in page.context["entries"]] == [
        line["given"] for line in lines
    ]
    assert words(page).count("Seed: week 3") == 2
    assert " ".join(f"{line['number']} {line['answer_text']}" for line in lines) in words(page)


@pytest.mark.parametrize("ending", ["", "&seed=", "&seed=old&another="])
def test_the_seed_that_the_page_chose_is_in_its_address(teacher, teach, ending):
    address = teacher.get(f"{teach}worksheet/?skill=dealer-draws&level=2&count=3{ending}").url
    printed, reloaded = (teacher.get(address).context for _ in range(2))
    assert reloaded["entries"] == printed["entries"]
    assert [entry.kind.level for entry in printed["entries"]] == [2, 2, 2]
    assert printed["form"]["seed"].value() == printed["sheet"].seed != "old"


@pytest.mark.parametrize(
    ("query", "error"),
    [
        ("skill=side-bets", "not one of the available choices"),
        ("skill=hand-result&level=4", "has only these levels"),
        ("skill=hand-result&count=101", "from 1 to 100"),
        ("skill=hand-result&seed=" + "x" * 41, "at most 40 characters"),
        ("skill=hand-result&seed=%00", "Null characters"),
    ],
)
def test_a_bad_choice_gets_an_error_and_no_sheet(teacher, teach, query, error):
    page = teacher.get(f"{teach}worksheet/?{query}")
    assert error in page.text and "entries" not in page.context
