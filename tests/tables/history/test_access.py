from tables.models import Round
from tests.players import accepted, quote_in
from tests.tables.history.rounds import HISTORY, download

FULL_WIDTH = str.maketrans("#0123456789", "＃０１２３４５６７８９")


def statuses(client, number):
    paths = ["", "steps/1/", "round.jsonl"]
    return {client.get(f"{HISTORY}{number}/{path}").status_code for path in paths}


def test_a_round_is_for_its_players_and_admins(won, sign_in, alice, bob, instructor, admin):
    seen = [statuses(sign_in(user), won.pk) for user in (alice, admin, bob, instructor)]
    assert seen == [{200}, {200}, {404}, {404}]
    assert statuses(sign_in(admin), 10**30) == {404}


def test_a_visitor_is_asked_to_sign_in(won, client):
    for path in ["", "rounds.csv", "rounds.jsonl"]:
        assert client.get(HISTORY + path).url.startswith("/accounts/login/")
    assert statuses(client, won.pk) == {302}


def test_a_round_in_play_is_shown_to_nobody(seated, stack, sign_in, admin):
    stack(seated.table, "TS 9H QD 9C")
    seated.bet("25")
    number = Round.objects.get().pk
    assert statuses(seated.client, number) == statuses(sign_in(admin), number) == {404}
    found = sign_in(admin).get(HISTORY, {"round": number}, follow=True)
    assert found.redirect_chain == [(f"/admin/tables/round/{number}/change/", 302)]
    assert found.status_code == 200


def test_a_bet_that_was_taken_back_gives_no_part_in_the_round(seated, player, bob, stack):
    other = player(bob, seated.table).sit(5)
    stack(seated.table, "TS 9H QD 9C")
    other.bet("10")
    accepted(other.post("take-back", **quote_in(other.frame)))
    accepted(other.post("leave"))
    seated.bet("25")
    seated.choose("stand")
    assert statuses(other.client, Round.objects.get().pk) == {404}
    assert download(other.client, "rounds.jsonl") == ""


def test_an_admin_finds_a_round_however_its_number_is_typed(won, sign_in, admin):
    client = sign_in(admin)
    for typed in [f"{won.pk}", f" #{won.pk} ", f"#{won.pk}".translate(FULL_WIDTH)]:
        assert client.get(HISTORY, {"round": typed}).url == f"{HISTORY}{won.pk}/"


def test_a_search_that_finds_nothing_says_why(sign_in, admin):
    client = sign_in(admin)
    assert "There is no round 1234567." in client.get(HISTORY, {"round": "1,234,567"}).text
    for typed in ["abc", "1.5", "-1", "#", "9" * 30]:
        assert "number in digits" in client.get(HISTORY, {"round": typed}).text


def test_a_player_has_no_search(won, sign_in, bob):
    response = sign_in(bob).get(HISTORY, {"round": won.pk})
    assert response.status_code == 200
    assert 'role="search"' not in response.text
