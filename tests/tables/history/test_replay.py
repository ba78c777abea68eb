import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.houserules.versions import save_version
from tables.models import Round
from tests.fixtures import house_with
from tests.pages import text_of
from tests.players import accepted, quote_in, run_out_the_clock
from tests.tables.history.rounds import HISTORY, call_off


def url_of_last_round():
    return f"{HISTORY}{Round.objects.latest('id').pk}/"


def steps_in(page):
    return [text_of(step) for step in re.findall(r'<li><a href="\?step=.*?</li>', page, re.DOTALL)]


def felt_in(page):
    return page.split('id="play"')[1].split("</section>")[0]


def cards_in(markup):
    return ["".join(card) for card in re.findall(r'class="card r(\w) s(\w)"', markup)]


def felt_after(client, sentence):
    url = url_of_last_round()
    step = steps_in(client.get(url).text).index(sentence) + 1
    return felt_in(client.get(url, {"step": step}).text)


def hands_in(felt):
    """The dealer's first."""
    return [
        " ".join(cards_in(hand)) for hand in felt.split('<div class="hand')[1:] if hand[0] != "s"
    ]


def test_each_step_shows_the_felt_as_it_was_then(seated, stack):
    stack(seated.table, "8S 6D 8H TC 3C TD 9S 7H")
    seated.bet("25")
    seated.choose("split", "double", "stand")
    for sentence, hands, stacks in [
        ("Dealer: “Place your bets”", [], 0),
        ("Lady Luck: gets 8♥.", ["6D", "8S 8H"], 1),
        ("Lady Luck: splits.", ["6D", "8S", "8H"], 2),
        ("Lady Luck, hand 1: has 11.", ["6D", "8S 3C", "8H"], 2),
        ("Lady Luck, hand 1: doubles for 25.", ["6D", "8S 3C", "8H"], 3),
        ("Dealer: turns over 10♣.", ["6D TC", "8S 3C TD", "8H 9S"], 3),
        ("The round is over.", ["6D TC 7H", "8S 3C TD", "8H 9S"], 0),
    ]:
        felt = felt_after(seated.client, sentence)
        assert (hands_in(felt), felt.count("<chip-stack")) == (hands, stacks), sentence
        assert ("+50" in felt) == (sentence == "The round is over.")


def test_what_the_clock_decided_is_marked(seated, player, bob, stack):
    player(bob, seated.table).sit(5)
    stack(seated.table, "5S 9H 6D 9C 2C")
    seated.bet("25")
    run_out_the_clock(seated.table)
    seated.choose("hit")
    run_out_the_clock(seated.table)
    page = seated.client.get(url_of_last_round()).text
    marked = re.findall(r'class="timed-out"><span><svg class="icon by-clock".*?</svg>(.*)', page)
    assert marked == [
        "Dealer: “No more bets” (Time ran out.)",
        "Lady Luck: stands. (Time ran out.)",
    ]


def test_a_bet_that_was_taken_back_is_never_on_the_felt(seated, player, bob, admin, stack):
    others = [player(user, seated.table).sit(spot) for user, spot in [(bob, 5), (admin, 6)]]
    stack(seated.table, "TS TH 9H QD QH 9C")
    for other in others:
        other.bet("77")
    for other in others:
        accepted(other.post("take-back", **quote_in(other.frame)))
    accepted(others[1].post("leave"))
    seated.bet("25")
    others[0].bet("10")
    seated.choose("stand")
    others[0].choose("stand")
    assert text_of(felt_after(seated.client, "Lady Luck: bets 25.")).endswith("Lady Luck 25")
    assert "Pit Boss" not in seated.client.get(url_of_last_round()).text


def test_no_step_holds_a_hidden_card_or_the_seed(seated, stack):
    stack(seated.table, "5S 9D 6D 8C KH")
    seated.bet("10")
    call_off(seated.table)
    url, client = url_of_last_round(), seated.client
    page = client.get(url).text
    count = len(steps_in(page))
    everything = page + "".join(client.get(f"{url}steps/{n + 1}/").text for n in range(count))
    assert set(cards_in(everything)) == {"5S", "9D", "6D"}
    assert set(re.findall(r"\w+[♠♥♦♣]", everything)) == {"5♠", "9♦", "6♦"}
    assert Round.objects.get().shoe.seed not in everything
    assert "no written form" in page
    assert client.get(f"{url}round.jsonl").status_code == 404
    assert client.get(f"{url}steps/{count + 1}/").status_code == 404


def test_the_page_has_the_rules_of_its_day_and_a_link_to_the_shoe(won, seated):
    save_version(seated.table.rule_set, house_with(blackjack_pays="6:5"))
    page = seated.client.get(f"{HISTORY}{won.pk}/").text
    assert "Rules of Test table, version 1" in page
    assert "Blackjack pays 3:2" in page
    assert "6:5" not in text_of(page).replace(f"{won.ended_at:%H:%M}", "")
    assert f'href="/tables/shoes/{won.shoe_id}/"' in page


def test_a_step_that_does_not_exist_gives_the_last(won, seated):
    for step in ["0", "999", "x"]:
        assert "+25" in felt_in(seated.client.get(f"{HISTORY}{won.pk}/", {"step": step}).text)


def test_an_admin_can_replay_a_round_that_was_never_dealt(seated, player, admin):
    boss = player(admin, seated.table).sit(5)
    seated.bet("25")
    accepted(seated.post("leave"))
    call_off(seated.table)
    assert steps_in(boss.client.get(url_of_last_round()).text)[-1] == "Dealer: the round is void."


def test_more_players_take_no_more_queries(won, seated, player, bob, stack):
    other = player(bob, seated.table).sit(5, 6)
    stack(seated.table, "TH TD TC 9S JH JD JC 9D")
    seated.bet("5")
    other.bet("5")
    seated.play_out()
    other.play_out()
    counts = []
    for url in [f"{HISTORY}{won.pk}/", url_of_last_round()]:
        with CaptureQueriesContext(connection) as queries:
            accepted(seated.client.get(url))
        counts.append(len(queries))
    assert counts[0] == counts[1]
