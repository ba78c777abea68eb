"""One entry for each setting of the engine, in the order that a version's settings are listed."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tables.blackjack.house.irregularities import OUTSIDE_LIMITS
from tables.blackjack.house.routines import Routine
from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.side_bets.bets import SIDE_BETS
from tables.wording.irregularities import SET_NAMES

from . import groups
from .block import Block, Effect, Setting
from .checklists import RoutineChecklist
from .conduct import Calls, FloorCalls, Remedies, RemedyFor
from .doubling import DoubleOn
from .stakes import BetStep, Chips
from .switched import PremiumOdds, SideBetOdds

_RARE_PREMIUMS = ("six_under", "seven_under", "twenty_one")

BLOCKS: tuple[Block, ...] = (
    Setting("min_bet", groups.BETS, _("Minimum bet")),
    Setting("max_bet", groups.BETS, _("Maximum bet")),
    BetStep(
        "bet_step",
        groups.BETS,
        _("Bet step"),
        _("Every bet is a multiple of it. Left empty, it is the smallest chip."),
        required=False,
    ),
    Setting(
        "blackjack_pays",
        groups.BETS,
        _("Blackjack pays"),
        _("Profit to stake: at 3:2 a bet of 10 wins 15 and is kept."),
        effect=Effect.PAYOUT,
        proviso="even_money",
    ),
    Setting(
        "blackjack_always_wins",
        groups.BETS,
        _("A blackjack always wins"),
        _("It is paid straight after the deal, so even money is never offered."),
        effect=Effect.PAYOUT,
        rare=True,
    ),
    Setting(
        "insurance",
        groups.BETS,
        _("Offer insurance"),
        _("With an ace up, a hand may bet on a dealer blackjack."),
        effect=Effect.INSURANCE,
    ),
    Setting(
        "insurance_limit",
        groups.BETS,
        _("Largest insurance stake"),
        words={"half": _("Half the bet"), "full": _("The whole bet")},
        effect=Effect.INSURANCE,
        required=False,
        rare=True,
    ),
    Setting(
        "even_money",
        groups.BETS,
        _("Offer even money"),
        _("With an ace up, a blackjack may take 1:1 at once."),
        effect=Effect.PAYOUT,
    ),
    Setting(
        "even_money_against_ten",
        groups.BETS,
        _("Even money against a ten too"),
        effect=Effect.PAYOUT,
        rare=True,
    ),
    Setting("spots", groups.BETS, _("Spots at the table"), required=False, rare=True),
    Setting(
        "bettors_per_spot",
        groups.BETS,
        _("Bettors on a spot"),
        _("Above 1, backers may bet behind a spot’s owner."),
        required=False,
    ),
    Setting("decks", groups.SHOE, _("Decks"), effect=Effect.DEAL),
    Setting(
        "shuffler",
        groups.SHOE,
        _("Cards are dealt from"),
        words={
            "shoe": _("A shoe, shuffled at the cut card"),
            "continuous": _("A continuous shuffler: a fresh shuffle for each round"),
        },
        required=False,
    ),
    Setting(
        "burn", groups.SHOE, _("Cards burned"), _("Discarded unseen after each shuffle."), rare=True
    ),
    Setting(
        "penetration",
        groups.SHOE,
        _("Penetration (%)"),
        _("How much of the shoe lies in front of the cut card: {least} to {most}."),
    ),
    Setting(
        "dealer_hits_soft_17",
        groups.DEALER,
        _("Dealer hits soft 17"),
        _("Otherwise the dealer stands on every 17."),
        effect=Effect.DEAL,
    ),
    Setting(
        "dealer_22",
        groups.DEALER,
        _("A dealer’s 22"),
        words={
            "bust": _("Is a bust like any other"),
            "push": _("Pushes every open hand but a blackjack"),
        },
        effect=Effect.DEAL,
        required=False,
        rare=True,
    ),
    Setting(
        "hole_card",
        groups.DEALER,
        _("Dealer’s second card"),
        words={
            "peek": _("Dealt face down (a hole card)"),
            "none": _("Drawn after the players have acted (no hole card)"),
        },
        effect=Effect.DEAL,
    ),
    Setting(
        "peek_under",
        groups.DEALER,
        _("Peek at the hole card"),
        words={
            "ace_or_ten": _("Under an ace or a ten"),
            "ace": _("Only under an ace"),
            "never": pgettext_lazy("when the dealer peeks", "Never"),
        },
        effect=Effect.DEAL,
        required=False,
        rare=True,
    ),
    Setting(
        "blackjack_takes",
        groups.DEALER,
        _("A dealer blackjack takes"),
        _("This matters only in a round with no peek, or no hole card."),
        words={
            "all": _("Every stake, doubles and splits too"),
            "original": _("Only the original bet"),
            "busted_plus_one": _("The busted bets, and one more"),
            "one_bet": _("Only one bet, even after a bust"),
        },
        effect=Effect.DEAL,
        rare=True,
    ),
    Setting(
        "must_hit_11",
        groups.DEALER,
        _("A hand of 11 or less may not stand"),
        effect=Effect.DEAL,
        rare=True,
    ),
    DoubleOn(
        "double_on",
        groups.DOUBLING,
        _("Hands that may double"),
        words={
            "any": _("Any total"),
            "hard": _("Any hard total"),
            "9-11": _("Hard 9 to 11"),
            "10-11": _("Hard 10 or 11"),
        },
        effect=Effect.BARS_DOUBLES,
    ),
    Setting(
        "double_cards",
        groups.DOUBLING,
        _("Cards in a hand that doubles"),
        words={2: _("Two cards"), 3: _("Two or three cards"), "any": _("Any number of cards")},
        effect=Effect.ADDS_PLAYS,
        required=False,
        rare=True,
    ),
    Setting(
        "double_for_less",
        groups.DOUBLING,
        _("Double for less"),
        _("The added stake may be less than the bet."),
        effect=Effect.ADDS_PLAYS,
        rare=True,
    ),
    Setting(
        "double_after_split", groups.DOUBLING, _("Double after a split"), effect=Effect.BARS_DOUBLES
    ),
    Setting(
        "max_split_hands",
        groups.SPLITTING,
        _("Most hands on a spot"),
        _("1 means no splitting."),
        effect=Effect.BARS_SPLITS,
    ),
    Setting(
        "split_by",
        groups.SPLITTING,
        _("Cards that may be split"),
        words={
            "value": _("Equal value: a king and a ten are a pair"),
            "rank": _("Equal rank only"),
        },
        effect=Effect.BARS_SPLITS,
        rare=True,
    ),
    Setting(
        "resplit_aces", groups.SPLITTING, _("Aces may be split again"), effect=Effect.ADDS_PLAYS
    ),
    Setting(
        "hit_split_aces",
        groups.SPLITTING,
        _("Split aces may be hit"),
        _("Otherwise each gets one card."),
        effect=Effect.ADDS_PLAYS,
        rare=True,
    ),
    Setting(
        "surrender",
        groups.SURRENDER,
        _("Kind of surrender"),
        words={
            "none": _("No surrender"),
            "late": _("Late: a dealer blackjack still takes the whole bet"),
            "early": _("Early: it holds even against a dealer blackjack"),
        },
        effect=Effect.SURRENDER,
    ),
    Setting(
        "surrender_against_ace",
        groups.SURRENDER,
        _("Surrender against an ace"),
        effect=Effect.BARS_SURRENDER,
    ),
    *(PremiumOdds(each, rare=name in _RARE_PREMIUMS) for name, each in PREMIUMS.items()),
    Setting(
        "premiums_on",
        groups.PREMIUMS,
        _("Hands that earn a premium"),
        words={"any": _("Any hand"), "original": _("Only a hand neither split nor doubled")},
        effect=Effect.PREMIUM,
        rare=True,
    ),
    Setting(
        "smallest_chip",
        groups.CHIPS,
        _("Smallest chip"),
        _("Every stake, limit and chip is a multiple of it."),
    ),
    Setting(
        "rounding",
        groups.CHIPS,
        _("Payouts that fall between chips"),
        words={"down": _("Round down"), "up": _("Round up")},
        rare=True,
    ),
    Setting(
        "currency",
        groups.CHIPS,
        _("Currency sign"),
        _("For training only: table chips have none. At most {most} characters, such as ¥."),
        rare=True,
    ),
    Setting(
        "bet_seconds",
        groups.CLOCKS,
        _("Seconds to bet"),
        _("From the first bet to the deal: {least} to {most}."),
    ),
    Setting(
        "turn_seconds",
        groups.CLOCKS,
        _("Seconds to act"),
        _("For each offer or action: {least} to {most}."),
    ),
    *map(SideBetOdds, SIDE_BETS.values()),
    Chips(),
    Calls(),
    FloorCalls(),
    Setting(
        "procedure.pay_order",
        groups.PROCEDURE,
        _("Order of taking and paying"),
        _("Either way, from the dealer’s right to left."),
        words={"in_turn": _("Each hand in turn"), "losers_first": _("All losing hands first")},
        required=False,
    ),
    Setting(
        "procedure.pay_method",
        groups.PROCEDURE,
        _("Chips to pay in"),
        _("The right amount in other chips is a mistake of method, scored apart from money."),
        words={
            "either": _("Either way"),
            "colour": _("Colour for colour"),
            "fewest": _("The fewest chips"),
        },
        required=False,
    ),
    Setting(
        "procedure.surrender_signal",
        groups.PROCEDURE,
        _("How a player surrenders"),
        words={"line": _("By drawing a line behind the bet"), "spoken": _("By saying so")},
        required=False,
    ),
    Setting(
        "procedure.burn_at_relief",
        groups.PROCEDURE,
        _("Burn a card at a change of dealer"),
        _("A dealer who takes over a table burns one before their first round."),
    ),
    Setting(
        "procedure.mended_by",
        groups.IRREGULARITIES,
        _("When something goes wrong"),
        _("The floor is always called after settlement, and where no remedy is set."),
        words={
            "floor": _("The dealer stops and calls the floor first"),
            "dealer": _("The dealer applies the remedy"),
        },
        required=False,
    ),
    Setting(
        "procedure.remedy_set",
        groups.IRREGULARITIES,
        _("Set of remedies"),
        _(
            "Cutcard’s summaries of ARSD 20:18:15:28, which was not read whole, and of Japan’s "
            "enforcement rules as of 2024-04-01. No regulator has approved either."
        ),
        words=SET_NAMES,
        required=False,
    ),
    *(RemedyFor(fault, groups.PROCEDURE) for fault in OUTSIDE_LIMITS),
    Remedies(),
    *map(RoutineChecklist, Routine),
)
SETTINGS = {setting.key: setting for block in BLOCKS for setting in block.settings}
