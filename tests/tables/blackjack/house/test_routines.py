"""The checklists of the table routines, as a rules file gives them."""

import pytest

from tables.blackjack.errors import BlackjackError
from tables.blackjack.formats.rules_file import parse_rules
from tables.blackjack.house.routines import STOCK_CHECKLISTS, Routine
from tables.houserules.export import to_toml
from tables.wording.problems import explain_in_file
from tables.wording.routines import check_readings, step_words
from tests.fixtures import house_with

OPENING, SHUFFLE, RELIEF, CLOSING = Routine
THREE = '{en = "One"}, {en = "Two"}, {en = "Three"}'


def read(checklist, above=""):
    house = parse_rules(f"{above}\n[procedure.checklists]\n{checklist}").house()
    check_readings(house)
    return house


def words(routine, **settings):
    house = house_with(**settings)
    return [step_words(house, step) for step in house.checklist(routine)]


def test_the_stock_checklists_follow_the_rules():
    usual = words(SHUFFLE)
    assert (usual[0], usual[-1], len(usual)) == ("Call “Shuffle”", "Burn 1 card", 7)
    assert words(SHUFFLE, burn=3)[-1] == "Burn 3 cards"
    assert words(SHUFFLE, burn=0) == usual[:-1]
    assert words(SHUFFLE, calls={"shuffle": "Shuffling"})[0] == "Call “Shuffling”"
    approved = words(SHUFFLE, procedure={"floor_calls": {"shuffle": "approval"}})
    assert approved == [usual[0], "Wait for the floor’s approval", *usual[1:]]
    assert words(SHUFFLE, shuffler="continuous") == []
    loaded = [*words(OPENING), "Load the cards into the shuffler"]
    assert words(OPENING, shuffler="continuous") == loaded
    burnt = [*words(RELIEF), "The incoming dealer burns a card"]
    assert words(RELIEF, procedure={"burn_at_relief": True}) == burnt


def test_only_an_edited_checklist_is_stored_and_it_survives_an_export():
    stock = ", ".join(f'{{step = "{step.stock}"}}' for step in STOCK_CHECKLISTS[CLOSING])
    assert "checklists" not in read(f"closing = [{stock}]").to_mapping()["procedure"]
    house = read(f'Closing = [{{Step = "Lock_Tray", ja = " 鍵を　掛ける "}}, {THREE}]')
    (stored,) = house.to_mapping()["procedure"]["checklists"].values()
    assert stored[:2] == [{"step": "lock_tray", "ja": "鍵を 掛ける"}, {"en": "One"}]
    assert parse_rules(to_toml("Ours", house)).house() == house


def test_a_stored_code_never_changes():
    assert STOCK_CHECKLISTS[CLOSING][-1].code == "3567d9040afe"


@pytest.mark.parametrize(
    ("checklist", "said"),
    [
        ('closing = [{en = "One"}, {en = "Two"}]', "closing: A checklist has 3 to 12 steps"),
        ('relief = [{en = "1"}, {en = "2"}, {step = "burn"}]', "relief: A checklist has 3 to 12"),
        (f"closing = {[{'en': str(n)} for n in range(13)]}".replace(":", "="), "3 to 12 steps"),
        (f'closing = [{THREE}, {{en = " "}}]', "closing 4: This step is empty"),
        (f'closing = [{THREE}, {{en = "{"x" * 101}"}}]', "closing 4, en: 'xxx"),
        (f'closing = [{THREE}, {{step = "wash"}}]', "'wash' is not one of: tell_players,"),
        (f'opening = [{THREE}, {{step = "wash"}}, {{step = "wash", en = "Again"}}]', "twice"),
        (f'closing = [{THREE}, {{ja = "ＴＷＯ。"}}]', "Steps 2 and 4 read alike"),
        (f'closing = [{THREE}, {{en = "4", ja = "鍵"}}, {{en = "5", ja = "鍵"}}]', "4 and 5 read"),
        (
            f'closing = [{{step = "lock_tray"}}, {THREE}, '
            '{en = "5", ja = "チップトレイを施錠する"}]',
            "closing 5: Steps 1 and 5 read alike",
        ),
        (f'shuffle = [{THREE}, {{en = "burn 1 card"}}, {{step = "burn"}}]', "4 and 5 read alike"),
        (f"shuffle = [{THREE}]", "shuffle: These rules call for the step 'burn'"),
        (f"closeing = [{THREE}]", "The nearest key is 'closing'"),
        ('closing = ["One", "Two", "Three"]', "closing 1: Expected keys with values"),
    ],
)
def test_a_faulty_checklist_is_refused_with_its_place(checklist, said):
    with pytest.raises(BlackjackError) as refusal:
        read(checklist)
    assert said in explain_in_file(refusal.value)


@pytest.mark.parametrize("rule", ["burn = 0", 'shuffler = "continuous"'])
def test_a_step_may_go_with_its_rule(rule):
    assert len(read(f"shuffle = [{THREE}]", rule).procedure.checklists[SHUFFLE]) == 3
