"""Cuts a filmed round into stills. Their number, words and pace owe nothing to any fault."""

from collections.abc import Container, Iterator
from enum import Enum, auto
from itertools import groupby

from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Act
from tables.blackjack.round import Move, Round, Stage
from tables.blackjack.steps import CLOSE_BETS, Settlement, Wager
from tables.blackjack.view import public_view
from tables.felt.felt import Felt, ShownSpot, Stake
from tables.felt.of_round import felt_of
from tables.wording.calls import house_call
from tables.wording.names import ACTIONS, WAGERS
from tables.wording.sentences import labelled, list_text
from tables.wording.story import spot_name
from trainer.dealing.notation import Stack
from trainer.drills.exhibits.film import Film, Still
from trainer.drills.exhibits.layout import settled_word
from trainer.drills.rounds import states_of

from .filmed_round import SETTLEMENTS, FilmedRound

GLANCE = 1200
LOOK = 1800
LOOK_AT_EACH_BET = 800


class Scene(Enum):
    BETS = auto()
    DEAL = auto()
    INSURANCE = auto()
    INSURANCE_LOST = auto()
    TURN = auto()
    DEALER = auto()
    SETTLE = auto()


def _scene_of(before: Round, move: Move) -> tuple[Scene, int] | None:
    if isinstance(move, Settlement):
        is_hand = move.wager is Wager.HAND
        return (Scene.SETTLE, move.spot) if is_hand else (Scene.INSURANCE_LOST, 0)
    if before.stage is Stage.PLAYERS:
        return Scene.TURN, getattr(move, "spot", 0)
    scenes = {
        Stage.DEALING: Scene.DEAL,
        Stage.INSURANCE: Scene.INSURANCE,
        Stage.DEALER: Scene.DEALER,
    }
    scene = Scene.BETS if move == CLOSE_BETS else scenes.get(before.stage)
    return (scene, 0) if scene else None


def _scenes(house: House, round: Round) -> Iterator[tuple[Scene, int, list[Move], Round]]:
    """Each scene with its spot, its moves, and the table at its end."""
    states = list(states_of(house, round))
    steps = zip(states, round.log, states[1:], strict=False)
    for cut, run in groupby(steps, lambda step: _scene_of(step[0], step[1])):
        if cut:
            made = list(run)
            yield *cut, [move for _before, move, _after in made], made[-1][2]


def _as_seen(house: House, filmed: FilmedRound, state: Round, played: Container[int]) -> Felt:
    """The engine's cards, with the chips that were seen in place of those that were due."""

    def tampered(spot: ShownSpot) -> ShownSpot:
        seen = filmed.spots[spot.number - 1]
        bet, beside = _lying(seen.later if spot.number in played else seen.bet), Stake()
        if spot.hands[0].stakes[0].settlement:
            bet = Stake() if seen.settled == "take" else bet
            beside = _lying(seen.paid, settled_word(SETTLEMENTS[seen.settled]))
        elif state.spot(spot.number).owner.insurance:
            beside = _lying(seen.insurance, str(WAGERS[Wager.INSURANCE]))
        return _with_bet(spot, bet)._replace(beside=(beside,))

    return felt_of(house, public_view(state)).with_spots(tampered)


def _lying(chips: Stack, note: str = "") -> Stake:
    return Stake((chips,) if chips else (), note=note)


def _with_bet(spot: ShownSpot, bet: Stake) -> ShownSpot:
    return spot._replace(hands=(spot.hands[0]._replace(stakes=(bet,)),))


def _covered(felt: Felt, numbers: Container[int]) -> Felt:
    hand_over_it = Stake(is_covered=True)
    return felt.with_spots(lambda s: _with_bet(s, hand_over_it) if s.number in numbers else s)


def _caption(house: House, scene: Scene, spot: int, moves: list[Move]) -> str:
    match scene:
        case Scene.BETS | Scene.INSURANCE:
            name = "no_more_bets" if scene is Scene.BETS else "insurance_closed"
            return _("“%(call)s”") % {"call": house_call(name, house.calls).english}
        case Scene.DEAL:
            return _("The cards are dealt")
        case Scene.INSURANCE_LOST:
            return _("No blackjack: insurance is taken")
        case Scene.TURN:
            actions = list_text(ACTIONS[move.action] for move in moves if isinstance(move, Act))
            return labelled(spot_name(spot), actions)
        case Scene.DEALER:
            return _("The dealer's hand is played")
        case Scene.SETTLE:
            return _("The dealer settles spot %(spot)s") % {"spot": spot}


def film_of(house: House, filmed: FilmedRound) -> Film:
    """Every player's hand passes over the bet, so that honest chips also vanish and come back."""
    stills: list[Still] = []
    played: set[int] = set()
    count_the_bets = GLANCE + LOOK_AT_EACH_BET * len(filmed.spots)
    for scene, number, moves, state in _scenes(house, filmed.round):
        if scene is Scene.INSURANCE and not any(spot.owner.insurance for spot in state.spots):
            continue
        is_key = scene in (Scene.BETS, Scene.INSURANCE, Scene.DEALER)
        pace = LOOK if scene is Scene.DEALER else count_the_bets if is_key else GLANCE
        felt = _as_seen(house, filmed, state, played)
        still = Still(_caption(house, scene, number, moves), pace, felt, number, is_key)
        if scene is Scene.TURN:
            still = still._replace(felt=_covered(felt, {number}))
            played |= set() if filmed.looks_away else {number}
        if scene is Scene.DEALER and filmed.looks_away:
            still_in = {spot.number for spot in state.spots if spot.hands[0].is_open}
            stills.append(still._replace(is_key=False))
            stills.append(Still(_("The dealer looks away"), GLANCE, _covered(felt, still_in)))
            played = {spot.number for spot in state.spots}
            felt = _as_seen(house, filmed, state, played)
            still = still._replace(caption=_("The hands are ready to be settled"), felt=felt)
        stills.append(still)
    last = stills[-1]._replace(caption=_("Every bet is settled"), spot=0, is_key=True)
    return Film([*stills, last])
