import random
from collections import Counter

from tables.blackjack import dealer
from tables.blackjack.cards import DECK, is_two_card_21
from tables.blackjack.moves import Act, Action
from tables.blackjack.shoe import Shoe
from tables.blackjack.steps import Peek, Reveal
from tables.blackjack.view import public_view

from .random_play import random_round
from .written_rounds import dealt


def test_the_hole_card_and_the_undealt_shoe_do_not_show_until_the_reveal():
    rng, one_had_blackjack = random.Random(8), Counter()
    for _ in range(160):
        states = random_round(rng, hole_card="peek")
        end = states[-1]
        reveal = end.log.index(Reveal())
        hole, seen = 2 * len(end.spots) + 1, states[reveal].shoe.position
        cards = [*end.shoe.cards[:seen], *rng.choices(DECK, k=20)]
        cards[hole] = rng.choice([card for card in DECK if card != end.dealer[1]])
        # The peek tells the whole table whether there is a blackjack, and nothing else.
        if is_two_card_21((end.up_card, cards[hole])) != is_two_card_21(end.dealer[:2]):
            reveal = reveal if end.is_unchecked else end.log.index(Peek()) + 1
            one_had_blackjack[end.is_unchecked] += 1
        twin = states[0]._replace(shoe=Shoe(tuple(cards)))
        for state in states[1 : reveal + 1]:
            twin = dealer.apply(twin, state.log[-1])
            # Steps compare equal whatever card they name, so compare them as printed too.
            assert public_view(twin) == public_view(state)
            assert repr(public_view(twin).log[-1]) == repr(public_view(state).log[-1])
        assert repr(public_view(twin)) == repr(public_view(states[reveal]))
    assert min(one_had_blackjack[True], one_had_blackjack[False]) > 5


def test_the_reveal_shows_the_hole_card():
    view = public_view(dealt("T 9 T 8C", Act(1, Action.STAND)))
    assert [str(card) for card in view.dealer] == ["9H", "8C"]
    assert view.log[view.log.index(Reveal())].card == view.dealer[1]


def test_a_round_does_not_print_its_hole_card():
    assert "'8'" not in repr(dealt("T 9 T 8"))
