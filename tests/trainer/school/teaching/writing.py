"""Someone who writes questions and fills in forms by HTTP."""

import re
from html.parser import HTMLParser

from trainer.models import HouseQuestion
from trainer.school.models import SchoolClass
from trainer.school.teaching.shelf import Shelf

FIRST = {"en-right": "Box", "en-wrong-1": "Pocket", "en-why": "Pooled."}
CORRECTED = FIRST | {"en-right": "Pocket", "en-wrong-1": "Box"}
ROUND = '{"cards": "TS 9H 9D 9C", "spots": [{"bet": "25", "actions": ["stand"]}]}'


class Author:
    """For a class, or for the house of a rule set."""

    def __init__(self, client, whose):
        self.client = client
        self.shelf = Shelf.of_class(whose) if isinstance(whose, SchoolClass) else Shelf(whose)
        self.url = self.shelf.url("questions")

    def write(self, text, number="new", answers=FIRST, **more):
        assert self.client.post(f"{self.url}{number}/", {"en-text": text, **answers, **more}).url
        return HouseQuestion.objects.latest("saved_at").pk

    def delete(self, number):
        assert self.client.post(f"{self.url}{number}/delete/").url

    def set_exercise(self, title):
        assert self.client.post(
            self.shelf.url("new_exercise"), {"title": title, "rounds": ROUND}
        ).url
        return self.shelf.exercises.latest("pk")

    def set_targets(self, typed):
        assert Screen(self.client, self.shelf.url("targets")).save(typed).status_code == 302

    def open(self, page, *ids):
        return Screen(self.client, self.shelf.url(page, *ids))


class Screen(HTMLParser):
    """An open page, which sends what its boxes hold, as a browser does."""

    def __init__(self, client, url):
        super().__init__()
        self.client, self.url = client, url
        self._show(client.get(url))

    def save(self, typed=()):
        response = self.client.post(self.url, self.boxes | dict(typed))
        if response.status_code != 302:
            self._show(response)
        return response

    def _show(self, response):
        self.page, self.boxes, self._area, self._list = response, {}, None, None
        main = response.text[response.text.index("<main") : response.text.index("</main>")]
        self.feed(re.sub(r"<template.*?</template>", "", main, flags=re.DOTALL))

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "textarea":
            self._area = attrs.get("name")
        elif tag == "select":
            self._list = attrs["name"]
        elif tag == "option" and ("selected" in attrs or self._list not in self.boxes):
            self.boxes[self._list] = attrs["value"]
        elif tag == "input" and attrs["type"] in ("checkbox", "radio"):
            if "checked" in attrs:
                self.boxes.setdefault(attrs["name"], []).append(attrs.get("value", "on"))
        elif tag == "input" and attrs["type"] != "file" and "name" in attrs:
            self.boxes[attrs["name"]] = attrs.get("value", "")

    def handle_data(self, data):
        if self._area:
            self.boxes[self._area] = data.removeprefix("\n").replace("\n", "\r\n")
            self._area = None
