import re

import pytest
from django.urls import reverse

from tests.trainer.seat.plans import move
from trainer.models import Shift
from trainer.seat.dealing import Mode
from trainer.seat.options import Crowd, Emphasis, Options
from trainer.shifts import service
from trainer.shifts.debrief.replay import At

from .shifts import deal_a_round, moves_of_a_round, send, three_mistakes


def debrief(shift):
    return reverse("trainer:debrief", args=[shift.pk])


def replay(shift, round=1, move=1):
    return reverse("trainer:shift_replay", args=[shift.pk, round, move])


@pytest.fixture
def own(sign_in, alice):
    return sign_in(alice)


@pytest.mark.parametrize("address", [debrief, replay])
def test_only_its_trainee_sees_it_and_only_once_it_is_over(
    address, start, own, client, sign_in, bob
):
    shift = start(rounds=2)
    deal_a_round(shift)
    assert own.get(address(shift)).status_code == 404
    service.end(shift)
    assert own.get(address(shift)).status_code == 200
    assert client.get(address(shift)).status_code == 302
    assert sign_in(bob).get(address(shift)).status_code == 404


def test_a_mistake_is_worded_and_leads_to_its_still_and_its_drill(start, house, own):
    shift = start()
    deal_a_round(shift, three_mistakes(house))
    response = own.get(debrief(shift))
    row = next(row for row in response.context["mistakes"] if row.words.mistake_class == "Money")
    assert (row.words.done, row.words.due) == ("Pay 20 to spot 1", "Pay 15 to spot 1")
    assert "The house would have lost 5." in response.text
    assert "These cards add up to 18." in response.text
    assert "unverified" in response.text
    assert f'href="{replay(shift, 1, row.move)}"' in response.text
    assert own.get(replay(shift, 1, row.move)).context["still"].mistake.words == row.words
    drill = re.search(r'href="([^"]*blackjack-payout/\?kind=even_pile)"', response.text)[1]
    assert own.get(drill).status_code == 200


def test_many_mistakes_come_a_page_at_a_time(start, own):
    shift = start(rounds=2)
    send(shift, [move("burn")] * 25)
    service.end(shift)
    pages = [own.get(debrief(shift), {"page": page}).context["mistakes"] for page in (1, 2)]
    assert [len(page) for page in pages] == [20, 5]


def test_a_shift_that_was_cut_short_says_so(start, own):
    untouched, begun = start(), start(rounds=3)
    send(begun, list(moves_of_a_round(begun))[:4])
    service.end(untouched)
    service.end(begun)
    assert "nothing to grade" in own.get(debrief(untouched)).text
    assert own.get(replay(untouched)).status_code == 404
    assert "Rounds finished: 0 of 3." in own.get(debrief(begun)).text
    assert "The shift ended here." in own.get(replay(begun, 1, 5)).text
    for beyond in [(1, 6), (1, 0), (0, 1), (2, 1), (10**30, 1)]:
        assert own.get(replay(begun, *beyond)).status_code == 404


def test_the_replay_steps_across_rounds(start, house, own):
    shift = start(rounds=3)
    moves = len(list(moves_of_a_round(shift)))
    for instead in (three_mistakes(house), None, three_mistakes(house)):
        deal_a_round(shift, instead)
    slips = [At(mistake["round"], mistake["move"]) for mistake in shift.summary["slips"]]
    still = own.get(replay(shift, 2, 1)).context["still"]
    assert (still.previous_mistake, still.next_mistake) == (slips[2], slips[3])
    assert (still.previous, still.next) == (At(1, moves + 1), At(2, 2))
    assert own.get(replay(shift, *still.previous)).context["still"].next == At(2, 1)
    last = own.get(replay(shift, 3, moves + 1)).context["still"]
    assert last.next is last.next_mistake is None


def test_the_replay_tells_tries_at_a_mistake_from_the_mistake(start, own):
    shift = start(Mode.PRACTICE)
    first, second, *_ = moves_of_a_round(shift)
    send(shift, [move("reveal"), move("peek"), first, second])
    service.end(shift)
    lines = own.get(replay(shift)).context["still"].lines
    assert [line.verdict for line in lines] == ["mistake", "still_wrong", "put_right", "right"]


def test_dealing_again_keeps_the_options(alice, rule_set, own):
    options = Options(3, 10, Crowd.WILD, 25, (Emphasis.SPLITS, Emphasis.MANY_CARDS))
    shift = service.start(alice.pk, rule_set.current, Mode.AUDITION, options)
    service.end(shift)
    main = own.get(debrief(shift)).text.partition("<main")[2]
    sent = {}
    for name, value in re.findall(r'type="hidden" name="(\w+)" value="(\w+)"', main):
        sent.setdefault(name, []).append(value)
    own.post(re.search(r'action="([^"]+)"', main)[1], sent)
    again = Shift.objects.get(ended_at=None)
    assert (again.mode, Options.from_json(again.options)) == (Mode.AUDITION, options)
