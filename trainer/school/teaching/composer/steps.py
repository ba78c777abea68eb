"""What an instructor can do in the composer. Nothing is stored, so a step is safe to send twice."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from random import Random

from django.utils.translation import gettext as _

from tables.blackjack.errors import BlackjackError
from tables.blackjack.formats.transcript import transcribe
from tables.blackjack.formats.written import parse_line
from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import OWNER, ActionChoice
from tables.blackjack.steps import Deal
from tables.lib.amounts import display_amount
from tables.lib.sent import whole_number
from tables.wording.problems import explain
from trainer.seat.options import MOST_ROUNDS

from .draft import Bettor, Draft, is_unfinished
from .lines import lines_of
from .playing import Ask, Played, as_played, play

Sent = Mapping[str, str]


class Composer:
    """The round that is `open` counts from 0. One past the last is a new round, as yet unwritten.

    A line is rewritten only when its own round is changed. `draft` is None if it cannot be read.
    """

    def __init__(self, house: House, text: str, open: int = 0, changing: str = "") -> None:
        self.house, self.text, self.refusal = house, text, ""
        self.lines = [line.strip().replace("\n", " ") for _number, line in lines_of(text)]
        self._open(open)
        self.changing = changing

    @classmethod
    def after(cls, house: House, sent: Sent) -> "Composer":
        """A step that no longer applies does nothing."""
        open = whole_number(sent.get("open", "")) or 0
        composer = cls(house, sent.get("rounds", ""), open, sent.get("changing", ""))
        name, _space, value = sent.get("step", "").partition(" ")
        if step := _STEPS.get(name):
            step(composer, value, sent)
        return composer

    @property
    def is_new(self) -> bool:
        return self.open == len(self.lines)

    @property
    def has_room(self) -> bool:
        return len(self.lines) < MOST_ROUNDS

    @property
    def asked(self) -> Ask | None:
        """The pick that is being changed, or else the one that is due."""
        if self.played is None:
            return None
        made = (pick.ask for pick in self.played.picks)
        return next((ask for ask in made if str(ask.address) == self.changing), self.played.asked)

    def _open(self, number: int) -> None:
        self.open, self.changing = max(0, min(number, len(self.lines) - (not self.has_room))), ""
        self.draft: Draft | None = None
        self.played: Played | None = None
        if self.is_new:
            last = self._read(self.open - 1) if self.lines else None
            self.draft = last.bets_only() if last and last.spots else Draft([[self._bettor()]])
        elif draft := self._read(self.open):
            is_its_own = is_unfinished(parse_line(self.lines[self.open]))
            self.draft = draft if is_its_own else as_played(draft, play(self.house, draft))
        if self.draft:
            self.played = play(self.house, self.draft)

    def _read(self, number: int) -> Draft | None:
        with suppress(BlackjackError):
            return Draft.read(parse_line(self.lines[number]))
        return None

    def _bettor(self) -> Bettor:
        return Bettor(display_amount(self.house.limits.least))

    def _rewrite(self, start: int, end: int, lines: list[str], open: int) -> None:
        self.lines[start:end] = lines
        self.text = "\n".join(self.lines)
        self._open(open)

    def _write(self, filling: Random | None = None) -> None:
        if self.draft is None:
            return
        round = play(self.house, self.draft, filling).round
        line = self.draft.line
        if round.is_over:
            line = json.dumps({k: v for k, v in transcribe(round).items() if k != "rules"})
        self._rewrite(self.open, self.open + 1, [line], self.open)

    def go_to(self, number: str, sent: Sent) -> None:
        self._open(whole_number(number) or 0)

    def add(self, value: str, sent: Sent) -> None:
        if self.has_room:
            self._open(len(self.lines))

    def copy(self, value: str, sent: Sent) -> None:
        if self.has_room and not self.is_new:
            self._rewrite(self.open, self.open, [self.lines[self.open]], self.open + 1)

    def move(self, way: str, sent: Sent) -> None:
        to = self.open + (1 if way == "later" else -1)
        first = min(self.open, to)
        if 0 <= first < len(self.lines) - 1:
            self._rewrite(first, first + 2, self.lines[first : first + 2][::-1], to)

    def remove(self, value: str, sent: Sent) -> None:
        if not self.is_new:
            self._rewrite(self.open, self.open + 1, [], min(self.open, len(self.lines) - 2))

    def keep(self, value: str, sent: Sent) -> None:
        """As it plays under the house's rules, where the line says otherwise."""
        self._write()

    def fill(self, value: str, sent: Sent) -> None:
        self._write(Random())

    def seat(self, spot: str, sent: Sent) -> None:
        """A backer at that spot, or with no number a new spot."""
        rules, bettors = self.house.rules, self._bettors_at(spot)
        if bettors and len(bettors) < rules.bettors_per_spot:
            bettors.append(self._bettor())
        elif self.draft and not spot and len(self.draft.spots) < rules.spots:
            self.draft.spots.append([self._bettor()])
        self._write()

    def unseat(self, whose: str, sent: Sent) -> None:
        spot, _space, bettor = whose.partition(" ")
        bettors, number = self._bettors_at(spot), whole_number(bettor) or OWNER
        if number != OWNER:
            del bettors[number : number + 1]
        elif self.draft and bettors and len(self.draft.spots) > 1:
            del self.draft.spots[int(spot) - 1]
        self._write()

    def stake(self, whose: str, sent: Sent) -> None:
        """On a side bet, if `whose` ends in its name."""
        spot, bettor, side_bet, *_rest = *whose.split(" "), "", ""
        number, typed = whole_number(bettor) or OWNER, sent.get("amount", "").strip()
        for each in self._bettors_at(spot)[number : number + 1]:
            if side_bet:
                each.side_bets[side_bet] = typed
            else:
                each.bet = typed
        self._write()

    def _bettors_at(self, spot: str) -> list[Bettor]:
        spots, number = self.draft.spots if self.draft else [], whole_number(spot) or 0
        return spots[number - 1] if 1 <= number <= len(spots) else []

    def change(self, address: str, sent: Sent) -> None:
        self.changing = "" if address == self.changing else address

    def card(self, rank: str, sent: Sent) -> None:
        """In any suit that is left, unless one is named."""
        ask, suit = self.asked, sent.get("suit", "")
        if not (ask and isinstance(ask.due, Deal)):
            return
        cards = [c for c in ask.cards_left if c.rank == rank and suit in ("", c.suit)]
        if cards:
            self._pick(ask, str(Random().choice(cards)))
        else:
            self.refusal = _("The shoe has no more of that card.")

    def decide(self, word: str, sent: Sent) -> None:
        ask, typed = self.asked, sent.get("amount", "").strip()
        if not (ask and word in ask.options):
            return
        stake = ask.options[word]
        word = f"{word} {typed}" if typed and stake and stake.least < stake.most else word
        try:
            ask.answered(word)
        except BlackjackError as error:
            self.refusal = explain(error)
        else:
            self._pick(ask, word)

    def _pick(self, ask: Ask, word: str) -> None:
        assert self.draft
        spot, bettor, name = ask.address
        picks = self.draft.picks_at(spot, bettor)
        is_another = picks.get(name, "").partition(" ")[0] != word.partition(" ")[0]
        if isinstance(ask.due, ActionChoice) and is_another:
            self._forget_what_followed(ask)
        picks[name] = word
        self._write()

    def _forget_what_followed(self, ask: Ask) -> None:
        """At its own spot, since those cards and decisions were for another play."""
        assert self.draft and self.played
        spot, length = ask.address.spot, len(ask.round.log)
        asks = (pick.ask for pick in self.played.picks)
        earlier = {each.address for each in asks if len(each.round.log) < length}
        for number, bettor in enumerate(self.draft.spots[spot - 1]):
            for name in [name for name in bettor.picks if (spot, number, name) not in earlier]:
                del bettor.picks[name]


_STEPS: dict[str, Callable[[Composer, str, Sent], None]] = {
    "open": Composer.go_to,
    "add": Composer.add,
    "copy": Composer.copy,
    "move": Composer.move,
    "remove": Composer.remove,
    "keep": Composer.keep,
    "fill": Composer.fill,
    "seat": Composer.seat,
    "unseat": Composer.unseat,
    "stake": Composer.stake,
    "change": Composer.change,
    "card": Composer.card,
    "decide": Composer.decide,
}
