from datetime import timedelta

from django.utils import timezone

from tables.houserules.versions import save_version
from tables.models import Round
from tests.fixtures import house_with
from tests.pages import text_of
from tests.players import accepted, quote_in

URL = "/admin/tables/table/report/"


def test_actual_win_stands_beside_expected_win(
    player, sign_in, alice, bob, admin, make_table, stack
):
    table = make_table(side_bets={"pairs": {"any": "11:1"}})
    lady, roller = player(alice, table).sit(4), player(bob, table).sit()
    roller.bet("77")
    accepted(roller.post("take-back", **quote_in(roller.frame)))
    accepted(roller.post("leave"))
    stack(table, "6S AH 5D 9C 2H")
    lady.bet("400", pairs_4="100")
    lady.choose("insurance", amount="50")
    lady.choose("double")

    save_version(table.rule_set, house_with(blackjack_pays="6:5", even_money=False))
    stack(table, "AS 9H KD 7C")
    lady.bet("50")
    stack(table, "5S 9H 6D 9C")
    lady.bet("10")

    client = sign_in(admin)
    report = text_of(client.get(URL).text)
    # The reference edges: 0.33027% and 1.68996% for the games, and 11.25402% for the pair.
    for line in (
        "Bet 400 staked at an edge of 0.330% +800 +1.32",
        "Insurance 50 staked at an edge of 7.395% +50 +3.70",
        "Pairs 100 staked at an edge of 11.254% +100 +11.25",
        "version 2 1 round",
        "Bet 50 staked at an edge of 1.690% −60 +0.84",
        "Actual win +890 Expected win +17.11 Difference +872.89",
    ):
        assert line in report

    Round.objects.filter(rules__number=1).update(ended_at=timezone.now() - timedelta(days=2))
    assert "Actual win −60 Expected" in text_of(client.get(URL, {"days": 1}).text)
    assert "Actual win +890" in text_of(client.get(URL, {"days": "junk"}).text)
    assert lady.client.get(URL).status_code == 302


def test_an_empty_report_says_so(sign_in, admin):
    assert "No round was settled" in sign_in(admin).get(URL).text
