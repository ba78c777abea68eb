import re
from dataclasses import replace

import pytest

from tests.pages import inline_text_of
from tests.trainer.seat.plans import move
from tests.trainer.shifts.dealers import (
    HOUSE,
    Dealer,
    one_spot,
    right_moves,
    seven_spots,
    start_shift,
)
from trainer.seat.dealing import Dealing, Mode
from trainer.seat.grading import ahead
from trainer.seat.moves import SEAT_CALLS, Verb
from trainer.seat.places import Place
from trainer.seat.plan import Planted
from trainer.seat.position import Position
from trainer.shifts.advice import advice_for
from trainer.shifts.controls import PLACE_KEYS, controls_of, presses_for


@pytest.fixture
def seated(monkeypatch, alice, sign_in):
    return lambda plan, mode: Dealer(sign_in(alice), start_shift(monkeypatch, alice, plan, mode))


def advice_in(html):
    advice = re.search(r'<div id="seat-advice".*?</div>', html, re.S)[0]
    return inline_text_of(advice)


def before(dealer, verb):
    """Deals up to the first move of that kind, and returns the answer and the move."""
    moves = right_moves(dealer.shift)
    index = [each.verb for each in moves].index(verb)
    return dealer.make(*moves[:index])["html"], moves[index]


def test_guided_says_what_is_due_with_its_amount_and_how_to_do_it(seated):
    dealer = seated(one_spot(), Mode.GUIDED)
    assert "Call “Place your bets”" in advice_in(dealer.page().text)
    html, _ = before(dealer, Verb.PAY)
    assert advice_in(html).startswith("Pay spot 1 at 1:1 35")
    assert re.findall(r'data-press="(.*?)"', html) == ["size_in:", "place:1:0"]
    assert 'data-path="tray 1:0"' in html


def test_guided_points_out_an_incident_while_there_is_still_time_to_notice():
    capped = Planted("capped", 7, Place(1), HOUSE.chips.stack(4000))
    start = Position.start(HOUSE, replace(one_spot(), planted=capped))
    position = next(later for _, later in ahead(start) if later.planted)
    advice = advice_for(Dealing(position, Mode.GUIDED))
    assert (advice.incident, advice.place) == ("A capped bet", Place(1))
    assert advice_for(Dealing(position, Mode.PRACTICE)) is None


def test_practice_is_silent_but_for_a_mistake_that_waits_to_be_put_right(seated):
    dealer = seated(one_spot(), Mode.PRACTICE)
    html, right = before(dealer, Verb.PAY)
    assert advice_in(html) == ""
    told = advice_in(dealer.make(move("pay", 1, house=HOUSE, amount="40"))["html"])
    assert told.startswith("Mistake (Money): Pay 40 to spot 1 Pay spot 1 at 1:1 35")
    assert told.endswith("The house would have lost 5.")
    assert advice_in(dealer.page().text) == told
    assert advice_in(dealer.make(right)["html"]) == ""


def test_a_reload_shows_the_table_as_it_stood(seated):
    dealer = seated(one_spot(), Mode.AUDITION)
    html, _ = before(dealer, Verb.REVEAL)
    page = dealer.page()
    dealer.shift.refresh_from_db()
    assert html[html.index('<div id="seat-felt"') :].strip() in page.text
    assert f'data-sequence="{dealer.shift.sequence}"' in page.text
    assert "no-store" in page["Cache-Control"]
    assert "data-can-pause" not in page.text


def without_tokens(dealer):
    page = re.sub(r'\b[A-Za-z0-9]{64}\b|data-idle="\d+"|rules=\d+', "", dealer.page().text)
    return page.replace(f"/shifts/{dealer.shift.pk}/", "")


def test_an_audition_is_the_same_whatever_the_hole_card(seated, monkeypatch):
    monkeypatch.setattr("trainer.shifts.dealing_views.names_at", lambda shift: {})
    one, other = (seated(one_spot(hole), Mode.AUDITION) for hole in ("9C", "KH"))
    for made in right_moves(one.shift):
        if made.verb is Verb.REVEAL:
            break
        assert one.make(made) == other.make(made)
    assert without_tokens(one) == without_tokens(other)
    assert one.make(made) != other.make(made)


def test_an_audition_answers_a_wrong_move_just_as_it_does_the_right_one(seated, monkeypatch):
    monkeypatch.setattr("trainer.shifts.dealing_views.names_at", lambda shift: {})
    one, other = (seated(one_spot(), Mode.AUDITION) for _ in range(2))
    right = before(one, Verb.PAY)[1]
    before(other, Verb.PAY)
    assert one.make(right) == other.make(move("pay", 1, house=HOUSE, amount="40"))


@pytest.mark.parametrize("mode", [Mode.AUDITION, Mode.GUIDED])
def test_only_guided_holds_a_total_a_value_or_what_is_due(seated, mode):
    dealer = seated(one_spot(bet="135"), mode)
    html, _ = before(dealer, Verb.PAY)
    for shown in (html, dealer.page().text):
        # Drawings and addresses have numbers of their own.
        words = re.sub(r"<svg.*?</svg>|/static/\S+|data-chip-set=\".*?\"", "", shown, flags=re.S)
        secrets = [
            r"\b135\b",
            r"\b19\b",
            "Pay spot 1",
            "data-press=",
            "data-target=[^>]*aria-current",
        ]
        found = [secret for secret in secrets if re.search(secret, words)]
        assert found == (secrets if mode is Mode.GUIDED else [])


def test_an_auditions_controls_never_change(seated):
    dealer = seated(seven_spots(), Mode.AUDITION)

    def controls():
        page = without_tokens(dealer)
        return page[page.index('id="seat-dock"') :], advice_in(page)

    at_first = controls()
    for verb in (Verb.PAY, Verb.PEEK, Verb.ANNOUNCE, Verb.REVEAL):
        before(dealer, verb)
        assert controls() == at_first


def test_every_move_has_a_control_and_no_two_share_a_key():
    controls = controls_of(replace(HOUSE, rules=replace(HOUSE.rules, dealer_22="push")))
    docked = [*controls.keypad, *controls.chips, *controls.settling, *controls.handling]
    docked.append(controls.misheard)
    in_menu = [*controls.calls, *controls.more]
    for keys in (
        [*(control.key for control in [*docked, controls.menu]), *PLACE_KEYS.values()],
        [control.key for control in in_menu],
    ):
        assert len(set(keys)) == len(keys)
    in_hand = {Verb.DEAL, Verb.ANNOUNCE, Verb.PAY, Verb.CALL, Verb.SAY, Verb.ROUTINE}
    assert {control.value for control in docked + in_menu} >= {*Verb, *SEAT_CALLS} - in_hand


@pytest.mark.parametrize(
    ("made", "keys"),
    [
        (move("deal", 0, "hole"), "L"),
        (move("announce", 2, "2", "7/17"), "7 / 1 7 ↑↑S"),
        (move("announce", 7, words="blackjack"), ". J"),
        (move("pay", 1, "pairs", house=HOUSE, amount="85"), "3 T R R ↓↓A"),
        (move("give_back", 3, "insurance", house=HOUSE, amount="1"), ", G W ↓D"),
        (move("call", words="floor"), ", F"),
        (move("reveal"), "M"),
    ],
)
def test_the_keys_that_are_taught(made, keys):
    assert " ".join(control.key for control in presses_for(HOUSE, made)) == keys
