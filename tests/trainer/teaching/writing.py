"""An instructor who writes house questions by HTTP."""

from trainer.models import HouseQuestion

FIRST = {"en-right": "Box", "en-wrong-1": "Pocket", "en-why": "Pooled."}
CORRECTED = FIRST | {"en-right": "Pocket", "en-wrong-1": "Box"}


class Author:
    def __init__(self, client, rule_set):
        self.client, self.url = client, f"/trainer/{rule_set.pk}/teach/questions/"

    def write(self, text, number="new", answers=FIRST):
        assert self.client.post(f"{self.url}{number}/", {"en-text": text, **answers}).url
        return HouseQuestion.objects.latest("saved_at").pk

    def delete(self, number):
        assert self.client.post(f"{self.url}{number}/delete/").url
