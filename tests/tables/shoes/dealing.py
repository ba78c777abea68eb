"""Whole shoes dealt from known seeds, by the engine alone or at a live table."""

import io
import json

from tables.blackjack import dealer
from tables.blackjack.formats.shoe_record import ShoeRecord, write_record
from tables.blackjack.moves import Act, Action, ActionChoice, Bet
from tables.blackjack.shuffle import seed_hash
from tables.blackjack.steps import CLOSE_BETS, Void, VoidReason
from tables.lib.file_readers import read_record
from tables.live import service
from tables.live.game import playing
from tables.live.inputs import BY_DEALER
from tables.models import Shoe
from tables.shoes.records import recorded
from tests.fixtures import house_with

CALL_OFF = Void(VoidReason.CALLED_OFF)


def seed_of(number):
    return number.to_bytes(32)


def _greediest(choice):
    if isinstance(choice, ActionChoice):
        for action in (Action.SPLIT, Action.HIT):
            if action in choice.options:
                return Act(choice.spot, action)
    return choice.default


def dealt_shoe(seed, spots=2, before_deal=(), after_deal=(), relieved=(), **settings):
    """Deal to the cut card, splitting and hitting. The rounds named are called off.

    Those `relieved` have a new dealer.
    """
    house, position, rounds = house_with(**settings), 0, []
    while not house.shoe(seed, position).cut_card_is_out:
        number = len(rounds) + 1
        shoe = house.shoe(seed, position)
        round = dealer.play(house.start(shoe.for_a_new_dealer() if number in relieved else shoe))
        if number not in before_deal:
            round = dealer.play(round, *(Bet(n + 1, 500) for n in range(spots)), CLOSE_BETS)
        while not round.is_over:
            is_off = number in (*before_deal, *after_deal)
            round = dealer.play(round, CALL_OFF if is_off else _greediest(round.choices[0]))
        rounds.append(recorded(number, position, round))
        position = round.shoe.position
    has_a_shoe = house.shuffler == "shoe"
    return ShoeRecord(
        shoe=1,
        decks=house.rules.decks,
        burn=house.burn if has_a_shoe else 0,
        penetration=house.penetration if has_a_shoe else 0,
        hash=seed_hash(seed),
        seed=seed.hex(),
        drawn=position,
        rounds=tuple(rounds),
        shuffler=house.shuffler,
    )


def as_json(record):
    return json.loads(write_record(record))


def from_json(fields):
    return read_record(io.BytesIO(json.dumps(fields).encode()))


def reseed(table, seed):
    Shoe.objects.filter(pk=table.shoe_id).update(seed=seed.hex(), seed_hash=seed_hash(seed))
    return Shoe.objects.get(pk=table.shoe_id)


def deal_out(table, user):
    """Deal the table's shoe to its end. The first round is called off, the second once dealt."""
    shoe = reseed(table, bytes(range(32)))
    service.sit(table.pk, user.pk, 4)
    with playing(table.pk) as game:
        game.record(CALL_OFF, BY_DEALER)
    while shoe.retired_at is None:
        with playing(table.pk) as game:
            if game.played is None:
                game.record(Bet(4, 500), user.pk)
            elif shoe.rounds.count() == 2:
                game.record(CALL_OFF, BY_DEALER)
            else:
                game.record(_greediest(game.played.round.choices[0]), user.pk)
        shoe.refresh_from_db()
    table.refresh_from_db()
    return shoe
