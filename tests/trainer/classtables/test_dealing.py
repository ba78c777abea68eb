from random import Random
from types import SimpleNamespace

import pytest

from tables.houserules.versions import save_version
from tables.live import dealers
from tables.live.management import change_table
from tables.models import Round, Shoe, Table
from tables.shoes.records import record_of
from tables.shoes.verdict import verdict_on
from tables.wallets.models import Transfer
from tests.fixtures import PREMIUMS, SIDE_BETS, house_with
from tests.players import run_out_the_clock
from tests.trainer.seat.plans import move
from trainer.classtables.marks import mistakes_in_words
from trainer.classtables.models import ClassTable, Mistake, Stint
from trainer.models import KindStanding
from trainer.seat.latitude import is_harmless, may_be_done_early
from trainer.seat.moves import SEAT_CALLS, UNPLACED, Verb, call

from .dealer import Dealer, due_moves, seat_of


def test_a_wrong_payout_is_one_mistake_and_reaches_no_wallet(table, dealer, bettor, carol):
    before, house = bettor.chips, table.rules.house
    dealer.deal_on()
    bettor.choose("stand")
    dealer.make(*due_moves(table)[:2])
    answer = dealer.make(*(move("pay", 4, house=house, amount=each) for each in ("50", "30")))
    assert "is-mistake" in answer["html"]
    assert bettor.chips == before
    assert "is-mistake" in dealer.client.get(dealer.url).text
    dealer.deal_on()
    assert bettor.chips == before + 50
    (told,) = mistakes_in_words(ClassTable.objects.get())
    assert (told.name, told.words.mistake_class) == ("Carol", "Money")
    assert (told.words.done, told.words.due) == ("Pay 50 to spot 4", "Pay 25 to spot 4")
    assert KindStanding.objects.get(user=carol).skill == "read-stack"


def test_inputs_are_applied_once_and_in_order(table, dealer, bettor):
    moves, first = due_moves(table), dealer.sequence + 1
    assert dealer.post(moves[1:], first + 1).json()["sequence"] == first - 1
    dealer.post(moves[:3], first)
    assert dealer.post(moves[3:], first + 3, "?after=0").json()["isStale"]
    for _ in range(2):
        assert dealer.post(moves, first).json()["sequence"] == first + len(moves) - 1
    assert "stand" in bettor.buttons
    assert not Mistake.objects.exists()


def test_a_batch_runs_on_into_the_next_round(table, dealer, bettor):
    dealer.deal_on()
    bettor.choose("stand")
    dealer.make(*due_moves(table), call("place_your_bets"))
    assert bettor.mode == "betting"
    assert Stint.objects.get().right == dealer.sequence


def test_asking_for_a_frame_changes_nothing(table, dealer, bettor):
    version = Table.objects.get(pk=table.pk).version
    assert "Everyone has bet." in dealer.make()["html"]
    assert Table.objects.get(pk=table.pk).version == version


def test_wrong_moves_neither_buy_time_nor_pile_up(table, dealer, bettor):
    deadline, kept = Table.objects.get(pk=table.pk).deadline, len(Stint.objects.get().moves)
    dealer.make(*[move("peek")] * 30)
    assert Table.objects.get(pk=table.pk).deadline == deadline
    assert len(Stint.objects.get().moves) == kept + 2


def test_a_bet_after_the_check_must_be_checked(table, dealer, bettor, player, bob):
    dealer.make(move("check_bets"))
    assert move("check_bets") not in due_moves(table)
    assert "Check the bets again" not in dealer.make()["html"]
    player(bob, table).sit(5).bet("10")
    assert due_moves(table)[0] == move("check_bets")
    assert "A new bet is down. Check the bets again." in dealer.make(call("no_more_bets"))["html"]
    assert "Check the bets again" not in dealer.make(move("check_bets"))["html"]


def test_not_waiting_for_a_player_is_a_mistake_that_ends_when_they_act(table, dealer, bettor):
    dealer.deal_on()
    assert "Wait for the players" in dealer.make(move("deal", 4))["html"]
    bettor.choose("stand")
    assert "is-mistake" not in dealer.make()["html"]
    dealer.make(move("burn"))
    assert Mistake.objects.count() == 2


def test_offers_are_settled_while_others_answer_and_a_leaver_holds_nobody_up(
    make_class, sign_in, stack, player, alice, bob, carol
):
    table = make_class(surrender="early")
    stack(table, "TS TD KH 6D 9S 9C")
    dealer = Dealer(sign_in(carol), table)
    alice, bob = player(alice, table).sit(1), player(bob, table).sit(2)
    dealer.deal_on()
    alice.bet("20"), bob.bet("20")
    before = alice.chips
    assert "Waiting for Lady Luck" in dealer.deal_on()["html"]
    alice.choose("early_surrender")
    dealer.deal_on()
    assert alice.chips == before + 10
    bob.post("leave")
    dealer.deal_on()
    dealer.deal_on()
    assert Round.objects.earliest("pk").status == "settled"
    assert Stint.objects.get().right == dealer.sequence


def test_nobody_is_shown_the_hole_card(table, dealer, bettor, sign_in, instructor):
    ClassTable.objects.update(mode="guided")
    watch = dealer.url.removesuffix("deal/")
    dealer.deal_on()
    bettor.choose("stand")
    pages = [dealer.make(move("burn"))["html"], dealer.client.get(dealer.url).text, bettor.page]
    pages += [sign_in(instructor).get(url).text for url in (watch, f"{watch}news/")]
    assert all("r9 sH" in page and "r9 sC" not in page for page in pages)
    assert "r9 sC" in dealer.make(move("reveal"))["html"]


def test_moves_in_a_round_that_was_taken_over_are_not_graded(table, dealer, bettor):
    moves = due_moves(table)
    run_out_the_clock(table)
    answer = dealer.make(*moves)
    assert answer["sequence"] == dealer.sequence
    assert "automatic dealer is finishing" in answer["html"]
    bettor.choose("stand")
    dealer.deal_on()
    assert bettor.mode == "betting"
    assert not Mistake.objects.exists()


def test_only_the_dealer_deals(table, dealer, bettor, sign_in, instructor, bob):
    for client in (bettor.client, sign_in(instructor)):
        other = Dealer(client, table)
        assert client.get(other.url).url == bettor.url
        answer = other.deal_on()
        assert (answer["goTo"], answer["html"]) == (bettor.url, "")
        client.post(f"{other.url}leave/")
    assert bettor.mode == "ready"
    assert dealer.client.get(bettor.url).url == dealer.url
    dealers.pass_the_shoe(table.pk, bob.pk)
    assert dealer.deal_on()["goTo"] == bettor.url
    assert bettor.mode == "ready"


def test_an_unreadable_batch_is_refused(dealer):
    url = f"{dealer.url}inputs/"
    assert dealer.client.post(url, "[", content_type="application/json").status_code == 400


def test_new_rules_reload_the_dealers_controls(table, dealer):
    query = f"?rules={table.rules_id}"
    assert not dealer.post([], 1, query).json()["goTo"]
    save_version(table.rule_set, house_with(decks=2))
    assert dealer.post([], 1, query).json()["goTo"] == dealer.url


TAPPED_VERBS = [verb for verb in Verb if verb not in (Verb.SAY, Verb.MISHEARD, Verb.ROUTINE)]


def _wrong_move(rng, seat):
    while True:
        verb, house = rng.choice(TAPPED_VERBS), seat.house
        if verb is Verb.CALL:
            tried = call(rng.choice(SEAT_CALLS))
        elif verb in UNPLACED:
            tried = move(verb)
        else:
            words = str(rng.randint(4, 26)) if verb is Verb.ANNOUNCE else ""
            amount = rng.choice(["5", "10", "15", "500"]) if verb is Verb.PAY else None
            tried = move(verb, rng.randint(0, 2), words=words, house=house, amount=amount)
        is_allowed = may_be_done_early(seat, tried) or is_harmless(seat, tried)
        if not (seat.duty_done_by(tried) or is_allowed):
            return tried


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    "settings",
    [
        {"hole_card": "peek", "surrender": "early", **PREMIUMS},
        {"hole_card": "none", **SIDE_BETS},
    ],
    ids=["early surrender", "no hole card"],
)
def test_random_wrong_moves_leave_the_books_and_the_shoe_sound(
    settings, make_class, sign_in, player, alice, bob, carol, monkeypatch
):
    rng = Random(str(settings))
    seeds = SimpleNamespace(token_hex=lambda size: rng.randbytes(size).hex())
    monkeypatch.setattr("tables.live.game.secrets", seeds)
    table = make_class(decks=1, penetration=30, **settings)
    dealer, wrong = Dealer(sign_in(carol), table), 0
    players = [player(user, table).sit(spot) for spot, user in enumerate((alice, bob), 1)]
    while Shoe.objects.filter(table=table).count() < 2:
        seat = seat_of(table)
        if seat.duties:
            if rng.random() < 0.9:
                transfers, log = Transfer.objects.count(), seat.round.log
                dealer.make(_wrong_move(rng, seat))
                assert (Transfer.objects.count(), seat_of(table).round.log) == (transfers, log)
                wrong += 1
            dealer.make(*due_moves(table)[: rng.randint(1, 5)])
        for each in players if not seat.duties else ():
            if each.mode == "betting":
                side = {"pairs_1": "5"} if "side_bets" in settings and each.user == alice else {}
                each.bet("10", **side)
            elif buttons := [name for name in each.buttons if name != "for-less"]:
                each.choose(rng.choice(buttons))
    change_table(table.pk, {"is_open": False})
    assert len(list(mistakes_in_words(ClassTable.objects.get()))) == wrong > 5
    assert verdict_on(record_of(Shoe.objects.filter(table=table).earliest("pk"))).rebuilt
    assert {stored.status for stored in Round.objects.all()} == {"settled"}
