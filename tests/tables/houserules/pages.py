"""Reads and fills in the editor as a browser would."""

from functools import lru_cache
from html.parser import HTMLParser

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.pages import inline_text_of

NEW = "/admin/rules/new/"
IMPORT = "/admin/rules/import/"


def edit_url(rule_set):
    return f"/admin/rules/{rule_set.pk}/"


class _Controls(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.names, self.select = {}, set(), None
        self.textarea, self.is_blank = None, False
        self.buttons, self.action, self.figures_url = {}, None, None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "template" or self.is_blank:
            self.is_blank = True
        elif "hx-post" in attrs:
            self.figures_url = attrs["hx-post"]
        elif tag == "form":
            self.action = attrs.get("action")
        elif tag == "button" and "name" in attrs:
            self.buttons[attrs["name"]] = attrs.get("value", "")
        elif tag == "select":
            self.select = attrs["name"]
            self.names.add(self.select)
        elif tag == "textarea":
            self.textarea = attrs["name"]
            self.names.add(self.textarea)
        elif tag == "option" and "selected" in attrs:
            self.values[self.select] = attrs["value"]
        elif tag == "input" and "name" in attrs:
            self.names.add(attrs["name"])
            if attrs["type"] not in ("checkbox", "radio"):
                self.values[attrs["name"]] = attrs.get("value", "")
            elif "checked" in attrs:
                self.values[attrs["name"]] = attrs.get("value", "on")

    def handle_endtag(self, tag):
        self.is_blank &= tag != "template"

    def handle_data(self, data):
        if self.textarea:
            self.values[self.textarea] = "\r\n".join(data.removeprefix("\n").splitlines())
            self.textarea = None


@lru_cache(maxsize=2)
def _controls(response):
    controls = _Controls()
    controls.feed(main_of(response))
    return controls


class Editor:
    def __init__(self, client, url, response=None):
        self.client = client
        self._read(response or client.get(url))

    def _read(self, response):
        assert response.status_code == 200
        controls = _controls(response)
        self.response, self.values, self.names = response, controls.values, controls.names
        self.url, self.figures_url = controls.action, controls.figures_url

    def add(self, fields):
        """As the builder's buttons do."""
        self.values, self.names = self.values | fields, self.names | fields.keys()

    def remove(self, start):
        self.values = {name: it for name, it in self.values.items() if not name.startswith(start)}

    def _fill_in(self, typed):
        """True ticks a box and False clears it."""
        assert typed.keys() <= self.names
        self.sent = {
            name: "on" if value is True else str(value)
            for name, value in (self.values | typed).items()
            if value is not False
        }
        return self.sent

    def _send(self, values):
        """An editor that comes back takes this one's place."""
        response = self.client.post(self.url, values, follow=True)
        if _controls(response).figures_url:
            self._read(response)
        return response

    def figures(self, typed=None, **more):
        values = self._fill_in({**(typed or {}), **more})
        return self.client.post(self.figures_url, values, headers={"HX-Request": "true"})

    def keep(self, typed=None, **more):
        return self._send(self._fill_in({**(typed or {}), **more}) | {"keep": ""})

    def review(self, typed=None, **more):
        return self._send(self._fill_in({**(typed or {}), **more}))

    def press(self, review, button, **more):
        controls = _controls(review)
        return self._send(controls.values | {button: controls.buttons[button]} | more)

    def save(self, typed=None, **more):
        """Goes through the review, if there is one, and agrees to everything."""
        response = self.review(typed, **more)
        if "publish" in _controls(response).buttons:
            return self.press(response, "publish", confirmed="on")
        return response

    @property
    def errors(self):
        return {name: " ".join(each) for name, each in self.response.context["form"].errors.items()}


def main_of(response):
    return response.text.partition("<main")[2].partition(">")[2].partition("</main>")[0]


def main_text(response):
    """Of a page's main part, or of the whole of a fragment."""
    return inline_text_of(main_of(response) or response.text)


def upload(client, data, **more):
    return client.post(IMPORT, {"file": SimpleUploadedFile("house.toml", data), **more})


def export(client, rule_set):
    return client.get(reverse("houserules:export", args=[rule_set.newest_id]))
