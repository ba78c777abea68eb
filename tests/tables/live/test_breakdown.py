"""A table that cannot go on gives its stakes back. The audit is held after each test."""

import re
from datetime import timedelta

import pytest
from django.db import InterfaceError, OperationalError, connection, models, transaction
from django.urls import reverse
from django.utils import timezone

from tables.blackjack import procedure
from tables.blackjack.round import Stage
from tables.history.spreadsheet import rounds_sheet
from tables.history.written_rounds import written_rounds_of
from tables.houserules.models import RuleVersion
from tables.houserules.versions import save_version
from tables.lib.exports.sheets import as_csv
from tables.live import refills
from tables.live.management import change_table
from tables.live.recovery import alerts, breakdown
from tables.models import Breakdown, Round, RoundResult, Seat, Shoe, Table
from tables.reports import table_wins
from tables.reports.audit import faults
from tables.wallets import ledger
from tables.wallets.models import Transfer, Wallet
from tests.fixtures import house_with
from tests.pages import text_of
from tests.players import accepted, fire_deadlines, run_out_the_clock, set_balance


@pytest.fixture
def pair(player, alice, bob, table, stack):
    """After a round that each won by 10: Alice has bust with 100, and Bob is asked, with 40."""
    lady, roller = player(alice, table).sit(1), player(bob, table).sit(2)
    stack(table, "TS TH 9H TD TC 9C")
    lady.bet("10"), roller.bet("10")
    lady.choose("stand"), roller.choose("stand")
    stack(table, "KS 5H 9D 6S 6H 9S KD")
    lady.bet("100"), roller.bet("40")
    lady.choose("hit")
    assert (lady.chips, roller.chips, held(table)) == (910, 970, 4000)
    return lady, roller


def held(table):
    return Wallet.objects.get(key=f"table:{table.pk}").balance


def damage_round(**changes):
    return lambda table: table.rounds.filter(status="open").update(**changes)


def damage_rules(table):
    models.QuerySet(RuleVersion).filter(pk=table.rules_id).update(document={"decks": "many"})


def damage_seed(table):
    Shoe.objects.filter(table=table).update(seed="not hexadecimal")


def swap_seed(table):
    Shoe.objects.filter(table=table).update(seed="ab" * 32)


def raising(error):
    def fail(*args, **kwargs):
        raise error

    return fail


DAMAGE = [
    ("round", damage_round(inputs=[{"move": "nonsense"}])),
    ("round", damage_round(inputs=7)),
    ("round", damage_round(format=99)),
    ("step", damage_round(inputs=[])),
    ("seed", damage_seed),
    ("rules", damage_rules),
]


@pytest.mark.sample(2)
@pytest.mark.parametrize(("cause", "damage"), DAMAGE)
def test_unsettled_stakes_go_back_once_and_every_page_copes(
    pair, table, cause, damage, sign_in, admin, make_table, caplog
):
    lady, roller = pair
    other = make_table("Other")
    damage(table)
    run_out_the_clock(table)
    assert not breakdown.check(table.pk)
    assert (lady.chips, roller.chips, held(table)) == (910, 1010, 0)
    record = Breakdown.objects.get()
    assert (record.cause, record.returned, record.round.status) == (cause, 4000, "broken")
    assert set(record.round.results.values_list("staked", "net", "balance")) == {
        (10000, -10000, 91000),
        (4000, 0, 101000),
    }
    table.refresh_from_db()
    assert (table.is_open, table.is_out_of_play, table.deadline) == (False, True, None)
    assert not Seat.objects.exists()
    assert record.round.shoe.retired_at
    assert [each.levelname for each in caplog.records] == ["ERROR"]

    number, shoe, get = record.round_id, record.round.shoe_id, roller.client.get
    assert "Stake returned" in get(reverse("wallets:statement")).text
    assert "A fault interrupted this round" in get(reverse("tables:history")).text
    assert "A fault interrupted this round" in get(reverse("tables:round", args=[number])).text
    assert get(reverse("tables:round_written", args=[number])).status_code == 404
    assert get(reverse("tables:round_step", args=[number, 1])).status_code == 404
    is_past_lost = cause in {"seed", "rules"}
    shoe_page = get(reverse("tables:shoe", args=[shoe])).text
    assert ("cannot be checked" if is_past_lost else "agrees with itself") in shoe_page
    assert get(reverse("tables:shoe_record", args=[shoe])).status_code == (
        404 if is_past_lost else 200
    )
    for page in (roller.url, reverse("tables:round", args=[number - 1])):
        accepted(get(page))
    boss = sign_in(admin)
    accepted(boss.get(reverse("admin:tables_round_change", args=[number])))
    accepted(boss.get(reverse("admin:tables_breakdown_change", args=[record.pk])))
    accepted(boss.get(reverse("admin:tables_table_change", args=[table.pk])))
    assert not refills.is_due(roller.user.pk, 101000)

    change_table(table.pk, {"is_open": True, "rule_set": other.rule_set})
    roller.sit().bet("10")
    roller.play_out()
    assert table.rounds.latest("pk").status == "settled"


def test_no_card_comes_from_a_seed_that_does_not_give_its_hash(pair, table):
    lady, roller = pair
    swap_seed(table)
    roller.client.get(f"{roller.url}frame/")
    assert Breakdown.objects.get().cause == "seed"
    assert (lady.chips, roller.chips, held(table)) == (910, 1010, 0)


def test_rules_that_cannot_be_read_spoil_no_page_about_other_rules(
    pair, table, make_table, sign_in, admin
):
    other = make_table("Other")
    damage_rules(table)
    assert breakdown.check(table.pk)
    boss = sign_in(admin)
    for page in ("/rules/", f"/rules/{other.rule_set_id}/", "/tables/", "/tables/private/"):
        accepted(boss.get(page))
    for page in ("/trainer/", "/school/classes/new/", "/admin/tables/table/"):
        accepted(boss.get(page))
    assert "These rules cannot be read" in boss.get("/admin/rules/").text


def test_the_downloads_and_the_report(pair, table, bob):
    damage_rules(table)
    assert breakdown.check(table.pk)
    past, interrupted = b"".join(as_csv(rounds_sheet(bob.pk))).decode().splitlines()[1:]
    assert past.endswith('cannot be replayed.",10,10,1010')
    assert interrupted.endswith('was returned.",40,0,1010')
    assert "".join(written_rounds_of(bob.pk)) == ""
    assert table_wins.sections(None) == []


def test_a_lost_stake_is_traced_by_the_inputs_when_its_player_has_left(pair, table):
    lady, roller = pair
    accepted(lady.post("leave"))
    damage_round(format=99)(table)
    assert breakdown.check(table.pk)
    assert (lady.chips, roller.chips) == (910, 1010)


def test_the_house_bears_a_loss_that_cannot_be_traced(pair, table):
    lady, roller = pair
    accepted(lady.post("leave"))
    damage_round(inputs="gone")(table)
    assert breakdown.check(table.pk)
    assert (lady.chips, roller.chips, held(table)) == (1010, 1010, 0)


def test_a_damaged_last_round_stands(player, alice, bob, table, stack):
    lady = player(alice, table).sit(1)
    stack(table, "TS 9H TD 9C")
    lady.bet("100"), lady.choose("stand")
    player(bob, table).sit(2)
    lady.bet("30")
    table.rounds.filter(status="settled").update(inputs=[{"move": "nonsense"}])
    # The deal would hide the last round, but until then no screen can be drawn.
    assert breakdown.check(table.pk)
    assert (lady.chips, Breakdown.objects.get().cause) == (1100, "last_round")
    assert "record is damaged" in lady.client.get(reverse("tables:history")).text
    with transaction.atomic():
        RoundResult.objects.filter(net=10000).update(net=5000)
        assert "results are not what the ledger paid" in "".join(faults())
        transaction.set_rollback(True)


@pytest.mark.parametrize("damage", [damage_seed, swap_seed, damage_rules])
def test_an_idle_table_that_could_start_no_round(table, damage):
    damage(table)
    assert breakdown.check(table.pk)
    assert Breakdown.objects.get().round is None


def test_an_engine_that_fails_is_logged_without_the_seed(pair, table, monkeypatch, caplog):
    seed, settle = Shoe.objects.get().seed, procedure.STAGES[Stage.SETTLING]

    def fail_in_this_round(round):
        if round.shoe.discards:
            raise ValueError(f"with {seed}")
        return settle(round)

    with monkeypatch.context() as patch:
        patch.setitem(procedure.STAGES, Stage.SETTLING, fail_in_this_round)
        run_out_the_clock(table)
    record = Breakdown.objects.get()
    assert (record.cause, record.error) == ("step", "ValueError: with [hidden]")
    assert pair[1].chips == 1010
    assert "ValueError" in caplog.text
    assert seed not in caplog.text


def test_a_ledger_that_refuses_the_settlement(pair, table):
    with transaction.atomic():
        legs = {f"table:{table.pk}": -1500, f"house:{table.pk}": 1500}
        ledger.post([ledger.Order("skim", Transfer.Kind.ADJUSTMENT, legs)])
        run_out_the_clock(table)
        assert (Breakdown.objects.get().cause, pair[1].chips, held(table)) == ("ledger", 1010, 0)
        assert "Transfer skim belongs to no round." in faults()
        transaction.set_rollback(True)


@pytest.mark.parametrize("error", [OperationalError("locked"), InterfaceError(), MemoryError()])
def test_a_passing_error_breaks_nothing(pair, table, monkeypatch, error):
    with monkeypatch.context() as patch:
        patch.setattr(ledger, "post", raising(error))
        assert not breakdown.check(table.pk)
        with pytest.raises(type(error)):
            run_out_the_clock(table)
    fire_deadlines()
    assert (pair[1].chips, Breakdown.objects.count()) == (970, 0)
    assert table.rounds.latest("pk").status == "settled"


def test_a_sound_table_is_left_just_as_it_was(pair, table):
    def everything():
        return [list(model.objects.values()) for model in (Table, Round, Shoe, Wallet, Transfer)]

    before = everything()
    assert pair[1].try_choose("split").status_code in {400, 409}
    assert not breakdown.check(table.pk)
    assert not breakdown.check(10**30)
    assert everything() == before
    pair[1].choose("hit")


def test_another_tables_damage_frees_nobody_from_a_hand(player, alice, make_table, stack):
    sound, damaged = make_table("Sound"), make_table("Damaged")
    stack(sound, "TS 9H 6D TC")
    set_balance(alice, 10)
    lady = player(alice, sound).sit()
    lady.bet("10")
    damage_rules(damaged)
    assert not breakdown.check(sound.pk)
    run_out_the_clock(sound)
    assert (lady.chips, sound.rounds.get().status) == (0, "settled")
    breakdown.check(damaged.pk)


def test_a_damaged_table_keeps_nobody_from_saving_rules(pair, table):
    damage_rules(table)
    version = save_version(table.rule_set, house_with(max_bet="900"))
    table.refresh_from_db()
    assert (table.is_out_of_play, table.rules) == (True, version)


@pytest.mark.parametrize(
    ("sql", "problem"),
    [
        ("UPDATE wallets_entry SET amount = amount / 2 WHERE {refund}", "should be"),
        ("UPDATE wallets_entry SET wallet_id = {alice} WHERE amount > 0 AND {refund}", "should be"),
        ("UPDATE wallets_transfer SET round_number = NULL WHERE detail = 'returned'", "is [none]"),
        ("UPDATE tables_roundresult SET net = 0", "results are not"),
        ("UPDATE tables_breakdown SET returned = 1", "misstates"),
        ("DELETE FROM tables_breakdown", "no breakdown"),
    ],
)
def test_the_audit_catches_a_wrong_refund(pair, table, alice, sql, problem):
    damage_round(format=99)(table)
    breakdown.check(table.pk)
    refund = Transfer.objects.get(detail="returned")
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(sql.format(refund=f"transfer_id = {refund.pk}", alice=alice.wallet.pk))
        own = [fault for fault in faults() if fault.startswith(f"Round {refund.round_number}:")]
        assert problem in "".join(own)
        transaction.set_rollback(True)


def test_the_admin_is_told_and_reopens_the_table(
    pair, table, admin, sign_in, settings, mailoutbox, django_capture_on_commit_callbacks
):
    settings.EMAIL_HOST = "localhost"
    admin.email = "morgan@example.com"
    admin.save()
    damage_round(format=99)(table)
    with django_capture_on_commit_callbacks(execute=True):
        assert breakdown.check(table.pk)
    alerts.sender.submit(int).result()
    (mail,), record = mailoutbox, Breakdown.objects.get()
    boss, answer = sign_in(admin), reverse("admin:tables_answer", args=[record.pk])
    for told in (mail.body, text_of(boss.get("/admin/").text)):
        assert "The round in play could not be replayed." in told
        assert re.search(
            rf"Test table\sRound:? {record.round_id}\sTime.*\sChips returned:? 40", told
        )
    pair[0].client.post(answer, {"reopen": ""})
    assert Table.objects.get().is_out_of_play
    assert "taken out of play" not in boss.post(answer, {"reopen": ""}, follow=True).text
    pair[0].sit().bet("10")


def test_a_table_is_not_reopened_on_unreadable_rules(table, admin, sign_in):
    damage_rules(table)
    assert breakdown.with_unreadable_rules() == [table.pk]
    breakdown.check(table.pk)
    answer = reverse("admin:tables_answer", args=[Breakdown.objects.get().pk])
    page = sign_in(admin).post(answer, {"reopen": ""}, follow=True)
    assert "Choose another rule set" in page.text
    assert not Table.objects.get().is_open


def test_a_table_that_cannot_even_be_refunded_is_tried_later(pair, table, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(ledger, "post", raising(ledger.LedgerError()))
        run_out_the_clock(table)
    assert Table.objects.get().deadline > timezone.now() + timedelta(seconds=20)
    assert not Breakdown.objects.exists()
