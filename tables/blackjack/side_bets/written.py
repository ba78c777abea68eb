"""Side bets as a rules file, a stored version and a written round give them."""

import re
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from ..cards import RANKS, SUITS
from ..conditions import Conditions, Span
from ..errors import MalformedError, Problem, quoted
from ..formats.kinds import (
    Choice,
    Flag,
    Keyed,
    Kind,
    ListOf,
    Payout,
    ShortText,
    WholeNumber,
    tidy_word,
)
from ..formats.spelling import ends_of_range
from ..reading import at, mapping, text
from .bets import (
    MOST_LINES,
    MOST_SIDE_BETS,
    SIDE_BETS,
    Line,
    LooksAt,
    SideBet,
    as_wager,
    as_written,
)

NAME = re.compile("[a-z0-9_]+")
LONGEST_TITLE = 60
TOTALS, COUNTS, MATCHES = WholeNumber(4, 26), WholeNumber(2, 13), WholeNumber(0, 2)
_SUIT_WORDS = {
    "S": ("♠", "spade", "spades", "スペード"),
    "H": ("♥", "heart", "hearts", "ハート"),
    "D": ("♦", "diamond", "diamonds", "ダイヤ"),
    "C": ("♣", "club", "clubs", "クラブ"),
}
_ONLY_FOR = {
    "straight": (LooksAt.TWO_AND_UP,),
    "matches": (LooksAt.TWO, LooksAt.TWO_AND_UP),
    "suited_matches": (LooksAt.TWO, LooksAt.TWO_AND_UP),
}


class _Span(Kind):
    def __init__(self, number: WholeNumber) -> None:
        self.number = number

    def read(self, value: object) -> Span:
        if not isinstance(value, list | tuple):
            return Span.of(self.number.read(value))
        ends = [self.number.read(end) for end in value]
        if len(ends) != 2 or ends[0] > ends[1]:
            raise MalformedError(Problem.NOT_A_SPAN)
        return Span(*ends)

    def write(self, value: Span) -> object:
        return value.least if value.least == value.most else list(value)

    def tidy(self, value: object) -> object:
        if isinstance(value, list):
            return [self.number.tidy(end) for end in value]
        return ends_of_range(value) or self.number.tidy(value)


class _OnlyTrue(Flag):
    def read(self, value: object) -> bool:
        if value is not True:
            raise MalformedError(Problem.ONLY_TRUE, value=quoted(value))
        return True


class _Ranks(Kind):
    def read(self, value: object) -> str:
        ranks = text(value)
        if not 0 < len(ranks) <= COUNTS.most or set(ranks) - set(RANKS):
            raise MalformedError(Problem.NOT_RANKS, value=quoted(value))
        return ranks

    def tidy(self, value: object) -> object:
        """As people type them: "q-q", "10 J" or 678."""
        typed = tidy_word(str(value) if type(value) is int and 0 < value < 10**26 else value)
        if not isinstance(typed, str):
            return value
        return re.sub(r"[\s,、・/ー-]", "", typed.upper().replace("10", "T"))


class _Suit(Choice):
    def tidy(self, value: object) -> object:
        word = tidy_word(value)
        if not isinstance(word, str):
            return value
        return next((suit for suit in SUITS if word in _SUIT_WORDS[suit]), word.upper())


CONDITIONS: dict[str, Kind] = {
    "total": _Span(TOTALS),
    "count": _Span(COUNTS),
    "straight": _OnlyTrue(),
    "matches": MATCHES,
    "suited_matches": MATCHES,
    "ranks": _Ranks(),
    "of_a_kind": WholeNumber(2, 3),
    "suit": _Suit(tuple(SUITS)),
    "same_suit": _OnlyTrue(),
    "same_color": _OnlyTrue(),
    "dealer_blackjack": _OnlyTrue(),
}
_NOT_GIVEN = asdict(Conditions())


def given_in(conditions: Conditions) -> dict[str, Any]:
    """Those that are set, by their keys."""
    values = {key: getattr(conditions, key) for key in CONDITIONS}
    return {key: value for key, value in values.items() if value != _NOT_GIVEN[key]}


def conditions_for(cards: LooksAt) -> list[str]:
    return [key for key in CONDITIONS if cards in _ONLY_FOR.get(key, LooksAt)]


class _Line(Keyed):
    def read(self, value: object) -> Line:
        given = super().read(value)
        title, pays = given.pop("name", ""), given.pop("pays")
        if not given:
            raise MalformedError(Problem.NO_CONDITION)
        if "ranks" in given and "of_a_kind" in given:
            raise MalformedError(Problem.KIND_BESIDE_RANKS)
        return Line("", pays, Conditions(**given), title)

    def write(self, value: Line) -> dict[str, object]:
        named = {"name": value.title or None, "pays": value.pays}
        return super().write(named | given_in(value.conditions))


_LINE = _Line({"name": ShortText(LONGEST_TITLE), "pays": Payout(), **CONDITIONS}, required=["pays"])


class _HouseBuilt(Keyed):
    def __init__(self, name: str) -> None:
        kinds = {"title": ShortText(LONGEST_TITLE), "cards": Choice(tuple(LooksAt))}
        super().__init__({**kinds, "lines": ListOf(_LINE)}, required=("cards", "lines"))
        self.name = name

    def read(self, value: object) -> SideBet:
        if not NAME.fullmatch(self.name):
            raise MalformedError(Problem.NOT_A_BET_NAME, value=quoted(self.name))
        given = super().read(value)
        cards, lines = given["cards"], dict(enumerate(given["lines"], 1))
        if not 0 < len(lines) <= MOST_LINES:
            error = MalformedError(Problem.LINE_COUNT, count=len(lines), highest=MOST_LINES)
            raise error.within("lines")
        for number, line in lines.items():
            for key in given_in(line.conditions):
                if key not in conditions_for(cards):
                    with at("lines", number):
                        raise MalformedError(Problem.NOT_FOR_THESE_CARDS, key=key, cards=cards)
        numbered = tuple(line._replace(name=str(number)) for number, line in lines.items())
        return SideBet(as_wager(self.name), cards, numbered, given.get("title", ""))

    def write(self, value: SideBet) -> dict[str, object]:
        return super().write(
            {"title": value.title or None, "cards": value.cards, "lines": value.lines}
        )


class _PayTable(Keyed):
    def __init__(self, usual: SideBet) -> None:
        super().__init__(dict.fromkeys(usual.pay_table, Payout()))
        self.usual = usual

    def read(self, value: object) -> SideBet:
        return self.usual.paying(super().read(value))

    def write(self, value: SideBet) -> dict[str, object]:
        return super().write(value.pay_table)


class BySideBet(Keyed):
    """A value for each side bet: ours first, and then a house's own by name.

    PostgreSQL keeps no order of keys, so the order in which they were written cannot count.
    """

    def kind_for(self, name: str, value: object) -> Kind | None:
        """Of a name that is not one of ours."""
        return next(iter(self.kinds.values()))

    def kinds_for(self, value: object) -> Mapping[Any, Kind]:
        given = mapping(value)
        others = {name: self.kind_for(name, given[name]) for name in sorted(given)}
        own = {name: kind for name, kind in others.items() if kind and name not in self.kinds}
        return {**self.kinds, **own}

    def read(self, value: object) -> dict[str, Any]:
        given = Keyed(self.kinds_for(value)).read(value)
        return {as_wager(name): item for name, item in given.items()}

    def write(self, value: Mapping[str, Any]) -> dict[str, object]:
        written = {as_written(wager): item for wager, item in value.items()}
        return Keyed(self.kinds_for(written)).write(written)


class _SideBets(BySideBet):
    def kind_for(self, name: str, value: object) -> Kind | None:
        """A table with none of a house-built bet's keys is more likely one of ours, misspelt."""
        kind = _HouseBuilt(name)
        is_ours = isinstance(value, Mapping) and kind.kinds.keys().isdisjoint(map(tidy_word, value))
        return None if is_ours else kind

    def read(self, value: object) -> dict[str, SideBet]:
        if (count := len(mapping(value))) > MOST_SIDE_BETS:
            raise MalformedError(Problem.SIDE_BET_COUNT, count=count, highest=MOST_SIDE_BETS)
        return super().read(value)


SIDE_BET_TABLES = _SideBets({name: _PayTable(bet) for name, bet in SIDE_BETS.items()})
