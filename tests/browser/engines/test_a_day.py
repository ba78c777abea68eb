"""The screens that a player and a trainee use most, once through in each browser."""

from casino.accounts.models import User
from tables.reports.audit import faults
from tests.accounts import PASSWORD
from tests.browser.engines.tab import sign_in_as
from tests.browser.seat_page import SeatPage
from tests.trainer.replies import near_misses, sent_for
from tests.trainer.seat.plans import plan_of
from tests.trainer.shifts.dealers import HOUSE, mistakes_made, moves_made, right_moves, start_shift
from trainer.course.practice.attempt_words import Asked
from trainer.drills.answers import EachOf, InOrder, Money, OneOf, SomeOf
from trainer.models import Attempt, KindStanding

# Each is answered in another way.
DUE = {
    "blackjack-payout": "half_chips",
    "dealer-draws": "two_cards",
    "dealing-order": "deal",
    "hand-actions": "pair",
    "hand-total": "soft_call",
    "table-results": "three_spots",
}


def test_a_newcomer_signs_up_and_plays_a_round(tab, table, stack):
    stack(table, "5S 9H 6D 9C 8H")
    tab.go_to("/accounts/signup/")
    tab.assert_fits()
    tab.fill_in(display_name="さくら", username="sakura", password1=PASSWORD, password2=PASSWORD)
    tab.press("main form .primary")
    tab.press(f"#sit-{table.pk}")
    tab.see(".mine .plate", "さくら")
    assert User.objects.get().username == "sakura"

    for control in ("chip-2500", "chip-500", "place"):
        tab.press(f".dock:not(.busy) #{control}")
    tab.see(".spot.mine .card", "5♠", "6♦")
    tab.press(".dock:not(.busy) #hit")
    tab.see(".spot.mine .card", "5♠", "6♦", "8♥")
    tab.assert_fits()
    tab.press(".dock:not(.busy) #stand")
    tab.see("#balance b", "1,030")
    assert list(faults()) == []


def presses_to_answer(form, value):
    sent = sent_for(form, value)
    match form:
        case Money() if form.tray:
            for name, (count,) in sent.items():
                chip = name.removeprefix("chip-")
                yield from [f'[data-value="{chip}"] [data-adds="1"]'] * int(count)
        case OneOf() | InOrder():
            yield from (f'button[value="{chosen}"]' for chosen in sent["answer"])
        case SomeOf() | EachOf():
            for name, values in sent.items():
                yield from (f'label:has([name="{name}"][value="{chosen}"])' for chosen in values)
        case _:
            yield from (f'[data-types="{sign}"]' for sign in value)
    if not isinstance(form, OneOf):
        yield ".check"


def answer(tab, is_right=True):
    tab.see("#answer-form")
    tab.assert_fits()
    attempt = Attempt.objects.get(answered_at=None)
    form = Asked.of(attempt).posed.form
    value = attempt.key if is_right else near_misses(form, attempt.key)[0]
    for control in presses_to_answer(form, value):
        tab.press(f"#answer-form {control}")
    tab.see(f'#turn:not(:has([name=attempt][value="{attempt.pk}"]))')
    attempt.refresh_from_db()
    assert attempt.is_right is is_right
    return form.template


def test_the_review_crosses_every_way_of_answering_on_one_page(tab, alice, make_rule_set):
    rule_set = make_rule_set()
    User.objects.update(language="ja")
    for skill, kind in DUE.items():
        KindStanding.objects.create(user=alice, rule_set=rule_set, skill=skill, kind=kind)
    sign_in_as(tab, alice, f"/trainer/{rule_set.pk}/review/")
    tab.see("#answer-form")
    loaded_at = tab.run("return performance.timeOrigin")

    answer(tab, is_right=False)
    tab.see("#missed")
    assert not tab.texts("#question")
    tab.press("#go-on")
    ways = {answer(tab) for _ in DUE}

    tab.see("#turn .empty")
    assert len(ways) == len(DUE)
    assert tab.run("return performance.timeOrigin") == loaded_at


class Seat(SeatPage):
    """The same presses as in Chromium."""

    def __init__(self, tab, house):
        self.tab, self.house = tab, house

    def settle(self):
        self.tab.see("#seat[data-ready]:not([data-waiting])")

    def target(self, place, kind="hand"):
        return f'#seat-felt [data-place="{place}"][data-target="{kind}"]'

    def control(self, does, value=""):
        return f'[data-does="{does}"][data-value="{value}"]'

    def tap(self, target):
        self.settle()
        self.tab.press(target)


def test_a_round_in_the_seat(tab, alice, monkeypatch):
    """One player hits and wins, and the other stands and loses."""
    actions = [(1, "hit"), (1, "stand"), (2, "stand")]
    plan = plan_of(HOUSE, "5S TD 9H 6D 7C 9C 8H", {1: "30", 2: "10"}, *actions)
    shift = start_shift(monkeypatch, alice, plan)
    moves = right_moves(shift)
    sign_in_as(tab, alice, f"/trainer/shifts/{shift.pk}/")
    seat = Seat(tab, HOUSE)
    seat.settle()
    tab.assert_fits()

    seat.by_touch(*moves)
    tab.until(lambda: tab.run("return location.pathname.endsWith('/debrief/')"), "No debrief")
    assert moves_made(shift) == moves
    assert not mistakes_made(shift)
