"""Seven players, with insurance, side bets, doubles, splits and premiums all in one round."""

from casino.accounts.models import User
from tests.fixtures import PREMIUMS, SIDE_BETS

SETTINGS = {"double_for_less": True, **PREMIUMS, **SIDE_BETS}
NAMES = ["Lady Luck", "High Roller", "さくら", "Maximilian the Great", "Kenji", "Ada", "Ten Spot"]
CARDS = (
    "AS 9H 6D 8S 2C TS 7D AH  KD 9C 5S 8H 3D 6C 7C 6H "
    "TD 2H  KS  8D 8C 3S 9D TC 5H 4S  7H AD 2S  4D  7S"
)
CENTRE = 4
# What the centre spot does with its eights, which makes four hands.
CENTRE_MOVES = ["split", "split", "split", "double", "stand", "stand", "stand"]
_BETS = {1: "25", 2: "100", 3: "37.5", 5: "5", 6: "260", 7: "15"}


class FullTable:
    """Plays every spot but the centre, which the test plays as `centre_user`."""

    def __init__(self, make_table, player, stack, language="en"):
        self.table = make_table("Premium hands", **SETTINGS)
        users = {
            spot: User.objects.create_user(f"user{spot}", display_name=name, language=language)
            for spot, name in enumerate(NAMES, 1)
        }
        self.centre_user = users.pop(CENTRE)
        self.others = {spot: player(user, self.table).sit(spot) for spot, user in users.items()}
        stack(self.table, CARDS)

    def bet(self):
        for spot, seated in self.others.items():
            seated.bet(_BETS[spot], **({"pairs_2": "5"} if spot == 2 else {}))

    def decline_even_money(self):
        self.others[1].choose("no_even_money")

    def play_up_to_the_centre(self):
        for seated in self.others.values():
            seated.choose("no_insurance")
        self.others[2].choose("split", "stand", "stand")
        self.others[3].choose("double")

    def play_the_rest(self):
        self.others[5].choose("hit", "hit", "hit")
        self.others[6].choose("hit", "stand")
        self.others[7].choose("hit")
