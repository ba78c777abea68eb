"""The composer as its page shows it, in the reader's language."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from tables.blackjack.cards import RANKS, Card
from tables.blackjack.errors import BlackjackError
from tables.blackjack.formats.written import parse_line
from tables.blackjack.moves import (
    OWNER,
    Act,
    Action,
    ActionChoice,
    Answer,
    Follow,
    Following,
    OfferChoice,
    StakeRange,
)
from tables.blackjack.round import Move, Round
from tables.blackjack.side_bets.bets import as_written
from tables.blackjack.steps import DEALER, Collect, Deal, Settlement
from tables.lib.amounts import display_amount
from tables.wording.names import (
    ACTIONS,
    FOLLOWINGS,
    OFFERS,
    card_text,
    limits_text,
    total_text,
    wager_name,
)
from tables.wording.problems import explain, explain_in_file
from tables.wording.sentences import labelled
from tables.wording.story import hand_name, spot_name, tell
from trainer.seat.options import MOST_ROUNDS
from trainer.seat.places import HOLE, Place
from trainer.seat.planning.exercises import UnfitError, settled
from trainer.seat.position import Position
from trainer.seat.scene import Scene, scene_of

from .draft import NO, YES, Address, is_unfinished
from .playing import Ask
from .steps import Composer

_KEYS = {
    Action.HIT: "H",
    Action.STAND: "S",
    Action.DOUBLE: "D",
    Action.SPLIT: "P",
    Action.SURRENDER: "R",
    Following.MATCH: "M",
    Following.FIRST: "1",
    Following.SECOND: "2",
    Following.DECLINE: "N",
    YES: "Y",
    NO: "N",
}
_SUITS = (
    ("S", "♠", gettext_lazy("Spades")),
    ("H", "♥", gettext_lazy("Hearts")),
    ("D", "♦", gettext_lazy("Diamonds")),
    ("C", "♣", gettext_lazy("Clubs")),
)


class Listed(NamedTuple):
    """One round in the list. With no `gist` and no `fault`, it is unfinished."""

    gist: str = ""
    fault: str = ""


class Box(NamedTuple):
    """Where a stake is typed. `whose` is for the step that sends it."""

    whose: str
    label: str
    typed: str


class BetRow(NamedTuple):
    spot: int
    bettor: int
    name: str
    boxes: list[Box]
    fault: str
    can_leave: bool
    has_room_behind: bool


class Option(NamedTuple):
    word: str
    label: str
    key: str


class Picked(NamedTuple):
    """A card, or else a decision in `words`."""

    address: Address
    card: Card | None
    words: str


@dataclass
class Shown:
    composer: Composer
    ranks = tuple((rank, rank.replace("T", "10")) for rank in RANKS)
    suits = _SUITS

    @cached_property
    def rounds(self) -> list[Listed]:
        lines = self.composer.lines[:MOST_ROUNDS]
        return [self._listed(number, line) for number, line in enumerate(lines, 1)]

    def _listed(self, number: int, line: str) -> Listed:
        try:
            parsed = parse_line(line)
            if is_unfinished(parsed):
                return Listed()
            return Listed(_gist(settled(self.composer.house, parsed, number)[0]))
        except BlackjackError as error:
            return Listed(fault=explain_in_file(error, number))
        except UnfitError as error:
            return Listed(fault=str(error))

    @property
    def fault(self) -> str:
        """Of the open round's line."""
        return "".join(each.fault for each in self.rounds[self.composer.open :][:1])

    @property
    def limits(self) -> str:
        limits = self.composer.house.limits
        return limits_text(limits.least, limits.most)

    @property
    def has_a_free_spot(self) -> bool:
        draft = self.composer.draft
        return draft is not None and len(draft.spots) < self.composer.house.rules.spots

    @property
    def bets(self) -> list[BetRow]:
        draft, played, rules = self.composer.draft, self.composer.played, self.composer.house.rules
        if not (draft and played):
            return []
        rows = []
        for spot, bettors in enumerate(draft.spots, 1):
            for number, bettor in enumerate(bettors):
                boxes = [Box(f"{spot} {number}", pgettext("a stake", "Bet"), bettor.bet)]
                for wager in rules.side_bets:
                    name, label = as_written(wager), str(wager_name(rules, wager))
                    typed = bettor.side_bets.get(name, "")
                    boxes.append(Box(f"{spot} {number} {name}", label, typed))
                rows.append(
                    BetRow(
                        spot,
                        number,
                        spot_name(spot, number),
                        boxes,
                        self._refusal(played.refused.get((spot, number))),
                        can_leave=number != OWNER or len(draft.spots) > 1,
                        has_room_behind=number + 1 == len(bettors) < rules.bettors_per_spot,
                    )
                )
        return rows

    def _refusal(self, error: BlackjackError | None) -> str:
        if error is None:
            return ""
        rules = self.composer.house.rules
        named = (wager for wager in rules.side_bets if error.where[1:] == (as_written(wager),))
        wager = next(named, None)
        return labelled(str(wager_name(rules, wager)), explain(error)) if wager else explain(error)

    @cached_property
    def scene(self) -> Scene | None:
        """With no hand collected, so that a finished round can still be read."""
        if not (played := self.composer.played):
            return None
        log = tuple(move for move in played.round.log if not isinstance(move, Collect))
        position = Position(self.composer.house, played.round._replace(log=log))
        names = {spot.number: _("Player") for spot in played.round.spots}
        return scene_of(position, names, is_guided=True)._replace(is_clearing=False)

    @property
    def pointed(self) -> Place | None:
        if not (ask := self.composer.asked):
            return None
        is_hole_card = isinstance(ask.due, Deal) and ask.due.face_down
        return Place(ask.due.spot, HOLE if is_hole_card else str(getattr(ask.due, "hand", 0)))

    @property
    def wants_a_card(self) -> bool:
        return bool(self.composer.asked and isinstance(self.composer.asked.due, Deal))

    @property
    def is_changing(self) -> bool:
        played = self.composer.played
        return played is not None and self.composer.asked is not played.asked

    @property
    def prompt(self) -> str:
        return _prompt(self.composer.asked) if self.composer.asked else ""

    @property
    def options(self) -> list[Option]:
        labels = {**ACTIONS, **FOLLOWINGS, YES: _("Takes it"), NO: _("Declines it")}
        words = self.composer.asked.options if self.composer.asked else {}
        return [Option(word, str(labels[word]), _KEYS[word]) for word in words]

    @property
    def open_stake(self) -> StakeRange | None:
        """Of the option that may be taken for less."""
        stakes = self.composer.asked.options.values() if self.composer.asked else ()
        return next((stake for stake in stakes if stake and stake.least < stake.most), None)

    @property
    def picks(self) -> list[tuple[str, list[Picked]]]:
        """For each spot, and then the dealer."""
        by_spot: dict[int, list[Picked]] = {}
        for ask, _word, move in self.composer.played.picks if self.composer.played else ():
            card = move.card if isinstance(move, Deal) else None
            words = card_text(card) if card else _decision(move)
            by_spot.setdefault(ask.due.spot, []).append(Picked(ask.address, card, words))
        order = sorted(by_spot, key=lambda spot: (spot == DEALER, spot))
        return [(spot_name(spot) if spot else _("Dealer"), by_spot[spot]) for spot in order]

    @property
    def results(self) -> list[str]:
        log = self.composer.played.round.log if self.composer.played else ()
        told = zip(log, tell(log, self.composer.house.rules), strict=True)
        return [words for move, words in told if isinstance(move, Settlement)]


def _prompt(ask: Ask) -> str:
    due = ask.due
    if due.spot == DEALER:
        is_hole_card = isinstance(due, Deal) and due.face_down
        return _("The dealer’s hole card") if is_hole_card else _("A card for the dealer")
    if isinstance(due, OfferChoice):
        return labelled(spot_name(due.spot, due.bettor), str(OFFERS[due.offer]))
    spot = ask.round.spot(due.spot)
    who = hand_name(spot, due.hand)
    if isinstance(due, Deal):
        return _("%(who)s: which card?") % {"who": who}
    if isinstance(due, ActionChoice):
        told = {"who": who, "total": total_text(spot.hands[due.hand].total)}
        return _("%(who)s has %(total)s: which play?") % told
    told = {"who": spot_name(due.spot, due.bettor), "action": str(ACTIONS[due.action])}
    return _("%(who)s: which answer to “%(action)s”?") % told


def _decision(move: Move) -> str:
    assert isinstance(move, Act | Answer | Follow)
    if isinstance(move, Answer):
        declined = _("%(offer)s declined") % {"offer": OFFERS[move.offer]}
        words = str(OFFERS[move.offer]) if move.accept else declined
    else:
        words = str(ACTIONS[move.action] if isinstance(move, Act) else FOLLOWINGS[move.answer])
    words = f"{words} {display_amount(move.amount)}" if move.amount else words
    backer = _("Backer %(number)s") % {"number": move.bettor}
    return labelled(backer, words) if move.bettor else words


def _gist(round: Round) -> str:
    """Enough to tell it from the others."""
    hands = " / ".join(" ".join(map(card_text, spot.first_two)) for spot in round.spots)
    deal = _("%(hands)s against %(card)s") % {"hands": hands, "card": card_text(round.up_card)}
    taken = [OFFERS[move.offer] for move in round.log if isinstance(move, Answer) and move.accept]
    acts = (move.action for move in round.log if isinstance(move, Act))
    taken += [ACTIONS[action] for action in acts if action not in (Action.HIT, Action.STAND)]
    return " · ".join([deal, *dict.fromkeys(map(str, taken))])
