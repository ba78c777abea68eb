from tables.blackjack.house.conduct import USUAL_PROCEDURE
from tables.houserules.changes import changes, side_by_side
from tables.houserules.editor.drafts import changes_of
from tables.houserules.models import Draft, RuleSet
from tests.fixtures import house_with

from .pages import Editor, main_text

TYPED = {
    "procedure-remedy_set": "japan",
    "procedure-remedies-one_card": "void_round",
    "procedure-floor_calls-shuffle": "approval",
}
PROCEDURE = {
    "remedy_set": "japan",
    "remedies": {"one_card": "void_round"},
    "floor_calls": {"shuffle": "approval"},
}


def published():
    return RuleSet.objects.get().current.house.procedure


def test_a_draft_keeps_the_procedure_until_it_is_published(editor, boss):
    editor.keep(TYPED)
    assert published() == USUAL_PROCEDURE
    assert len(changes_of(Draft.objects.get())) == 3
    Editor(boss, Draft.objects.get().get_absolute_url()).save()
    assert published() == house_with(procedure=PROCEDURE).procedure


def test_a_draft_with_no_procedure_opens_with_the_usual_one(editor, boss):
    opened = {name: value for name, value in editor.values.items() if "procedure" in name}
    editor.keep()
    draft = Draft.objects.get()
    draft.typed = {name: value for name, value in draft.typed.items() if name not in opened}
    draft.save()
    assert changes_of(draft) == []
    assert opened.items() <= Editor(boss, draft.get_absolute_url()).values.items()


def test_each_fault_is_shown_at_its_field(editor):
    wrong = {"procedure-remedies-stake_left": "discard", "procedure-floor_calls-change": "shout"}
    response = editor.save(wrong)
    assert editor.errors.keys() == wrong.keys()
    assert "A losing stake was left — 'discard' is not one of" in main_text(response)
    assert published() == USUAL_PROCEDURE


def test_a_change_of_set_is_one_line_but_a_comparison_shows_each_remedy():
    before, after = house_with(), house_with(procedure=PROCEDURE)
    assert [line.partition(":")[0] for line in changes(before, after)] == [
        "Calls to the floor, Starting a shuffle",
        "Set of remedies",
        "A spot gets only one card",
    ]
    differing = {pair.label: pair.second for pair in side_by_side(before, after) if pair.differs}
    assert differing["A losing stake was left"] == "Collect that stake now"
    assert "A card is face up in the shoe" not in differing
