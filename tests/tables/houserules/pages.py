"""Reads and fills in the editor as a browser would."""

from html import unescape
from html.parser import HTMLParser

from django.utils.html import strip_tags

NEW = "/admin/rules/new/"


def edit_url(rule_set):
    return f"/admin/rules/{rule_set.pk}/"


class _Controls(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.names, self.select = {}, set(), None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "select":
            self.select = attrs["name"]
            self.names.add(self.select)
        elif tag == "option" and "selected" in attrs:
            self.values[self.select] = attrs["value"]
        elif tag == "input":
            self.names.add(attrs["name"])
            if attrs["type"] not in ("checkbox", "radio"):
                self.values[attrs["name"]] = attrs.get("value", "")
            elif "checked" in attrs:
                self.values[attrs["name"]] = attrs.get("value", "on")


class Editor:
    def __init__(self, client, url):
        self.client, self.url = client, url
        self._read(client.get(url))

    def _read(self, response):
        assert response.status_code == 200
        controls = _Controls()
        controls.feed(main_of(response))
        self.response, self.values, self.names = response, controls.values, controls.names

    def save(self, typed=None, **more):
        """True ticks a box and False clears it. A refused form takes this one's place."""
        typed = {**(typed or {}), **more}
        assert typed.keys() <= self.names
        self.sent = {
            name: "on" if value is True else str(value)
            for name, value in (self.values | typed).items()
            if value is not False
        }
        response = self.client.post(self.url, self.sent, follow=True)
        if not response.redirect_chain:
            self._read(response)
        return response

    @property
    def errors(self):
        return {name: " ".join(each) for name, each in self.response.context["form"].errors.items()}


def main_of(response):
    return response.text.partition("<main")[2].partition(">")[2].partition("</main>")[0]


def text_of(response):
    return " ".join(unescape(strip_tags(main_of(response))).split())
