"""Cuts a watched round into frames. Their number, words and pace owe nothing to any fault."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import groupby

from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Act
from tables.blackjack.round import Move, Round, Stage
from tables.blackjack.steps import CLOSE_BETS, Settlement, Wager
from tables.wording.calls import house_call
from tables.wording.names import ACTIONS, WAGERS, list_text
from tables.wording.story import spot_name
from trainer.drills.exhibits.basic import labelled
from trainer.drills.exhibits.film import Film, FilmSpot, Frame, Stake
from trainer.drills.exhibits.round_layout import dealer_cards, settled_word
from trainer.drills.rounds import states_of

from .filmed_round import SETTLEMENTS, Watched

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


def _spots(watched: Watched, state: Round, played: set[int]) -> tuple[FilmSpot, ...]:
    spots = []
    for spot, seen in zip(state.spots, watched.spots, strict=True):
        hand = spot.hands[0]
        bet, beside = Stake(seen.later if spot.number in played else seen.bet), Stake()
        if not hand.is_open:
            bet = Stake() if seen.settled == "take" else bet
            beside = Stake(seen.paid, settled_word(SETTLEMENTS[seen.settled]))
        elif spot.insurance:
            beside = Stake(seen.insurance, str(WAGERS[Wager.INSURANCE]))
        spots.append(FilmSpot(hand.cards, bet, beside))
    return tuple(spots)


def _covered(spot: FilmSpot) -> FilmSpot:
    return spot._replace(bet=Stake(is_covered=True))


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


def film_of(house: House, watched: Watched) -> Film:
    """Every player's hand passes over the bet, so that honest chips also vanish and come back."""
    frames: list[Frame] = []
    played: set[int] = set()
    count_the_bets = GLANCE + LOOK_AT_EACH_BET * len(watched.spots)
    for scene, number, moves, state in _scenes(house, watched.round):
        if scene is Scene.INSURANCE and not any(spot.insurance for spot in state.spots):
            continue
        is_key = scene in (Scene.BETS, Scene.INSURANCE, Scene.DEALER)
        pace = LOOK if scene is Scene.DEALER else count_the_bets if is_key else GLANCE
        spots = _spots(watched, state, played)
        caption = _caption(house, scene, number, moves)
        frame = Frame(caption, pace, dealer_cards(state), spots, number, is_key)
        if scene is Scene.TURN:
            hidden = (_covered(s) if n == number else s for n, s in enumerate(spots, 1))
            frame = frame._replace(spots=tuple(hidden))
            played |= set() if watched.looks_away else {number}
        if scene is Scene.DEALER and watched.looks_away:
            is_open = [spot.hands[0].is_open for spot in state.spots]
            hidden = (_covered(s) if is_in else s for s, is_in in zip(spots, is_open, strict=True))
            frames.append(frame._replace(is_key=False))
            frames.append(Frame(_("The dealer looks away"), GLANCE, frame.dealer, tuple(hidden)))
            played = {spot.number for spot in state.spots}
            spots = _spots(watched, state, played)
            frame = frame._replace(caption=_("The hands are ready to be settled"), spots=spots)
        frames.append(frame)
    last = frames[-1]._replace(caption=_("Every bet is settled"), spot=0, is_key=True)
    return Film([*frames, last])
