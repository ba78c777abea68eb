"""A trainee who deals at a class table by HTTP, as the page does."""

from django.urls import reverse

from trainer.classtables.models import ClassTable
from trainer.classtables.standing import Standing


def seat_of(table):
    """The table as the grading sees it."""
    return Standing.read(ClassTable.objects.get(pk=table.pk)).dealing.position


def due_moves(table):
    """A good dealer's moves from now until the players are waited for."""
    seat, moves = seat_of(table), []
    while seat.duties:
        moves.append(seat.duties[0].move)
        seat = seat.after(seat.duties[0])
    return moves


class Dealer:
    def __init__(self, client, table):
        self.client, self.table, self.sequence = client, table, 0
        self.url = reverse("trainer:class_deal", args=[table.pk])

    def post(self, moves, first, query=""):
        inputs = [
            {"sequence": number, "move": move.to_json(), "device": "keys", "milliseconds": 1}
            for number, move in enumerate(moves, first)
        ]
        return self.client.post(
            f"{self.url}inputs/{query}", {"inputs": inputs}, content_type="application/json"
        )

    def make(self, *moves):
        answer = self.post(moves, self.sequence + 1).json()
        self.sequence += len(moves)
        return answer

    def deal_on(self):
        return self.make(*due_moves(self.table))
