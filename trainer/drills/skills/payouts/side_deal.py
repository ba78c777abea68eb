"""The three cards that decide a side bet, and the working that finds their line."""

from typing import NamedTuple, Self

from django.utils.translation import gettext as _

from tables.blackjack.cards import Card, format_cards, parse_cards
from tables.blackjack.house.house_rules import House
from tables.blackjack.side_bets.bets import SIDE_BETS, Line, SideBet
from tables.wording.names import odds_text
from tables.wording.side_bets import SIDE_BET_WORDS, line_name
from trainer.dealing.notation import Json, Stack, read_piles, write_piles
from trainer.drills.exhibits.basic import Text

LOSES = "loses"
ROUND_THE_CORNER = "KA2"


class Deal(NamedTuple):
    """The cards are the spot's two and then the dealer's up card."""

    bet: SideBet
    cards: tuple[Card, ...]
    stake: Stack = ()

    @classmethod
    def read(cls, house: House, given: Json) -> Self:
        bet = house.rules.side_bets[given["side_bet"]]
        return cls(bet, parse_cards(given["cards"]), read_piles(given["chips"]))

    def write(self) -> Json:
        cards, chips = format_cards(self.cards), write_piles(self.stake)
        return {"side_bet": self.bet.name, "cards": cards, "chips": chips}

    @property
    def lines(self) -> list[Line]:
        """The first is the one that is paid."""
        return self.bet.lines_made_by(self.cards)

    @property
    def key(self) -> str:
        return self.lines[0].name if self.lines else LOSES

    def told(self, line: Line) -> dict[str, str]:
        return {"line": line_name(self.bet.name, line.name), "odds": odds_text(line.pays)}


def has_straights(bet: SideBet) -> bool:
    return any(line.conditions.straight for line in SIDE_BETS[bet.name].lines)


def line_working(deal: Deal) -> list[Text]:
    if lines := deal.lines:
        sentence = (
            _("The cards fit several lines. The best is %(line)s, at %(odds)s.")
            if len(lines) > 1
            else _("The line is %(line)s, at %(odds)s.")
        )
        steps = [Text(sentence % deal.told(lines[0]))]
    else:
        steps = [Text(_("The cards fit no line of this pay table, so the side bet is taken."))]
    if has_straights(deal.bet) and {card.rank for card in deal.cards} == set(ROUND_THE_CORNER):
        steps.append(Text(_("K-A-2 is no straight.")))
    if not lines and (reminder := SIDE_BET_WORDS[deal.bet.name].if_lost):
        steps.append(Text(str(reminder)))
    return steps
