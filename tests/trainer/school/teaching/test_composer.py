import json

import pytest
from django.template.loader import render_to_string

from tables.blackjack.formats import written
from tests.fixtures import house_with
from tests.trainer.seat.backed import FULL_HOUSE, HOUSE, SPLIT_AND_DOUBLE
from trainer.models import Exercise
from trainer.school.teaching.composer.shown import Shown
from trainer.school.teaching.composer.steps import Composer
from trainer.seat.planning.exercises import checked, settled

from .writing import ROUND, Author

PLAIN = house_with()


class Page:
    """Sends back what the last step gave, as the script does."""

    def __init__(self, house=PLAIN, *rounds):
        lines = (each if isinstance(each, str) else json.dumps(each) for each in rounds)
        self.composer = Composer(house, "\n".join(lines))

    def do(self, *steps, **more):
        for step in steps:
            was = self.composer
            sent = {"rounds": was.text, "open": str(was.open), "changing": was.changing}
            self.composer = Composer.after(was.house, sent | {"step": step} | more)
        return self

    def pick(self, picks):
        for word in picks.split():
            is_card = word.isupper()
            self.do(f"card {word[0]}" if is_card else f"decide {word}", suit=word[1] * is_card)
        return self

    @property
    def rounds(self):
        return [json.loads(line) for line in self.composer.lines]

    @property
    def shown(self):
        return Shown(self.composer)

    @property
    def html(self):
        return render_to_string("trainer/composer/composer.html", {"shown": self.shown})


def test_a_round_with_backers_and_side_bets_is_composed_as_it_is_written():
    page = Page(HOUSE).do("seat", "seat 1", "seat 1", "seat 2")
    stakes = {"1 0": "25", "1 1": "１０", "1 2": "15", "2 0": "20", "2 1": "30"}
    stakes |= {f"{whose} dealer_bust": "5" for whose in ("1 0", "1 1", "2 0")}
    for whose, amount in stakes.items():
        page.do(f"stake {whose}", amount=amount)
    page.pick("8S TC 6D 8H 6S TH")
    assert page.shown.prompt == "Spot 1 has 16: which play?"
    page.pick("split match second 3C double decline 9D TD stand hit KC 9S")
    assert page.rounds == [checked(HOUSE, SPLIT_AND_DOUBLE, 1)]
    assert "Wins 50 on a stake of 50" in page.html


def test_only_what_the_engine_allows_is_offered_or_taken():
    page = Page(house_with(decks=1)).pick("TS AH TS")
    assert "no more of that card" in page.html
    page.pick("6D 9C").do("decide yes", amount="50")
    assert "above the maximum" in page.composer.refusal
    page.do("decide yes", amount="1").do("decide split", "card 5")
    assert [option.word for option in page.shown.options] == ["hit", "stand", "double", "surrender"]
    assert page.pick("stand").rounds[0]["spots"][0]["insurance"] == "1"


def test_a_change_keeps_every_other_card_in_its_place():
    page = Page().do("seat").pick("8S TC 6D 8H 9S TH split TD stand 9D stand stand 5C")
    page.do("change 1-0-card-1").pick("7H")
    assert page.shown.prompt == "Spot 1 has 15: which play?"
    assert page.pick("stand").rounds[0]["cards"] == "8S TC 6D 7H 9S TH 5C"
    assert page.do("unseat 1 0").rounds[0]["cards"] == "TC 6D 9S TH 5C"
    page.do("change 1-0-play-0").pick("hit 2C")
    assert page.rounds[0]["cards"] == "TC 6D 9S TH 2C 5C"


def test_a_refused_bet_loses_no_card_and_full_insurance_follows_the_bet():
    page = Page().pick("TS AH 9D KC yes").do("stake 1 0", amount="2")
    assert "below the minimum" in page.html and 'value="2"' in page.html
    page.do("stake 1 0", amount="40")
    assert page.rounds == [{"cards": "TS AH 9D KC", "spots": [{"bet": "40", "insurance": "20"}]}]


def test_rounds_are_copied_moved_and_removed_and_the_others_stay_as_written():
    odd = '{"name": "a  b", "rules": {}, ' + ROUND[1:]
    page = Page(PLAIN, odd, "not a round").do("copy", "change 0-0-card-0").pick("TD")
    page.do("move earlier", "move earlier", "open 2")
    assert "not valid JSON" in page.html
    first, second = page.do("remove", "add").composer.lines
    assert (json.loads(first)["cards"], second) == ("TS TD 9D 9C", odd)
    assert page.shown.bets[0].boxes[0].typed == "25"


def test_a_round_that_new_rules_forbid_opens_as_far_as_it_goes():
    page = Page(house_with(min_bet="50"), ROUND)
    assert "below the minimum" in page.shown.fault
    assert page.do("stake 1 0", amount="50").rounds[0]["cards"] == "TS 9H 9D 9C"


@pytest.mark.sample(2)
@pytest.mark.parametrize("house", [FULL_HOUSE, house_with(decks=1)] * 10)
def test_the_rest_is_filled_with_a_round_that_can_be_dealt(house):
    page = Page(house).do(*["seat"] * 6, "seat 1").pick("AS").do("fill")
    round, _own = settled(house, page.rounds[0], 1)
    assert str(round.spot(1).first_two[0]) == "AS" and len(round.spots) == 7
    assert written.result_of(page.composer.played.round) == written.result_of(round)


@pytest.mark.parametrize(
    "line", ['{"unfinished": 1}', '{"spots": [{"bet": []}]}', '{"spots": []}', "[]"]
)
def test_a_line_that_makes_no_sense_breaks_no_step(line):
    steps = ("card A", "decide hit", "stake 9 9", "unseat x", "change x", "fill", "open 99")
    assert all(Page(PLAIN, line).do(step).html for step in steps)


def test_an_exercise_saves_unchanged_and_an_unfinished_round_is_kept(sign_in, admin, rule_set):
    author = Author(sign_in(admin), rule_set)
    exercise = author.set_exercise("一つ")
    screen = author.open("edit_exercise", exercise.pk)
    assert "The round is complete" in screen.page.text and screen.save().status_code == 302
    assert Exercise.objects.get().saved_at == exercise.saved_at
    sent = {"rounds": screen.boxes["rounds"], "open": 1, "step": "card 8"}
    rounds = screen.client.post(screen.url, sent).json()["rounds"]
    assert "Round 2 is not finished" in screen.save({"rounds": rounds}).text
    assert screen.boxes["rounds"].splitlines() == rounds.splitlines()
