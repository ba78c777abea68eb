"""Trainees who know only what their page shows, and send what its script would."""

import json
import re
from collections import Counter
from decimal import Decimal

import httpx
from websockets.asyncio.client import connect

from tests.bots.bot import CSRF_TOKEN
from tests.processes import PATIENCE

SHIFT = {"mode": "guided", "players": 5, "rounds": 50, "crowd": "by_the_chart"}
MISS_EVERY = 8
# What the page says that each move or answer took. It is less than the time between two requests.
MILLISECONDS = 1


def _require(condition, what, text):
    if not condition:
        raise RuntimeError(f"{what}:\n{text[:1000]}")


class Trainee:
    def __init__(self, url, member, checkout):
        self.times_itself, self.session = checkout.times_itself, member.session
        self.http = httpx.AsyncClient(
            base_url=url,
            cookies={"sessionid": member.session, "csrftoken": CSRF_TOKEN},
            headers={"Origin": url},
            timeout=PATIENCE,
            # Shorter than the server's wait, which could close a connection just as it is used.
            limits=httpx.Limits(keepalive_expiry=2),
            trust_env=False,
        )

    async def course(self):
        home = await self.http.get("/trainer/", follow_redirects=True)
        return re.search(r"/trainer/\d+/", home.text)[0]

    async def leave(self):
        await self.http.aclose()


def _piles_in(written):
    piles = re.findall(r"([\d.]+)\*?(\d*)", written)
    return [(value, int(count or 1)) for value, count in piles]


def _bet_at(place, html):
    stake = re.search(rf'data-place="{place}" data-target="stake".*?</button>', html, re.S)[0]
    return _piles_in(" ".join(re.findall(r'<chip-stack[^>]* chips="([^"]+)"', stake)))


def move_advised(html):
    """The move that the advised presses make, as static/trainer/seat/hand.js builds it."""
    verb, typed, times, held = "", "", 0, Counter()
    for does, value in re.findall(r'data-press="(\w+):([^"]*)"', html):
        match does:
            case "make":
                return {"verb": value}
            case "call":
                return {"verb": "call", "words": value}
            case "arm":
                verb = value
            case "type":
                typed += value
            case "size_in":
                times += 1
            case "chip":
                held[value] += int(typed or 1)
                typed = ""
            case "place" if typed:
                return {"verb": "announce", "place": value, "words": typed}
            case "place":
                for chip, count in _bet_at(value, html) if times else ():
                    held[chip] += times * count
                chips = [{"chip": chip, "count": count} for chip, count in held.items()]
                verb = verb or ("pay" if chips else "deal")
                return {"verb": verb, "place": value, "chips": chips}
    raise RuntimeError(f"The seat advises no move:\n{html[:1000]}")


class Dealer(Trainee):
    """Deals a guided shift without a mistake, an input at a time, by socket if its page has one."""

    socket = None

    async def arrive(self):
        choices = SHIFT | {"incident_percent": 0, "csrfmiddlewaretoken": CSRF_TOKEN}
        address = f"{await self.course()}seat/"
        await self.sit(await self.http.post(address, data=choices, follow_redirects=True))

    async def sit(self, page):
        self.html, self.path, self.lines = page.raise_for_status().text, page.url.path, []
        self.sequence = int(re.search(r'data-sequence="(\d+)"', self.html)[1])
        self.address = re.search(r'data-inputs-url="([^"]+)"', self.html)[1]
        await self.hang_up()
        if found := re.search(r'data-socket="([^"]+)"', self.html):
            url = str(self.http.base_url).rstrip("/")
            self.socket = await connect(
                f"ws{url.removeprefix('http')}{found[1]}?gzip=1",
                origin=url,
                additional_headers={"Cookie": f"sessionid={self.session}"},
                proxy=None,
                ping_interval=None,
            )

    def next_input(self):
        made = {"move": move_advised(self.html), "device": "keys", "milliseconds": MILLISECONDS}
        if self.times_itself:
            made["atTheTable"] = MILLISECONDS
        return made | {"sequence": self.sequence + 1}

    async def by_socket(self, made):
        """As static/trainer/seat/line.js does."""
        await self.socket.send(json.dumps({"inputs": [made], "after": self.sequence}))
        while not (text := await self.socket.recv()):
            pass
        answer = json.loads(text)
        self.lines = [self.lines[each] if type(each) is int else each for each in answer["lines"]]
        return answer | {"html": "\n".join(self.lines)}

    async def by_post(self, made, is_retry=False):
        reply = await self.http.post(
            self.address,
            params={} if is_retry else {"after": self.sequence},
            json={"inputs": [made]},
            headers={"X-CSRFToken": CSRF_TOKEN},
        )
        return reply.raise_for_status().json()

    def accept(self, made, answer):
        is_taken = answer["sequence"] == made["sequence"] and not answer["isStale"]
        is_right = answer["html"] != self.html and "is-mistake" not in answer["html"]
        _require(is_taken and is_right, f"{made} did not move the round on", answer["html"])
        self.html, self.sequence = answer["html"], made["sequence"]

    async def send(self):
        made = self.next_input()
        answer = await (self.by_socket(made) if self.socket else self.by_post(made))
        self.accept(made, answer)
        if answer["goTo"]:
            await self.arrive()

    async def hang_up(self):
        if self.socket:
            await self.socket.close()
        self.socket = None

    async def leave(self):
        await self.hang_up()
        await super().leave()


class Driller(Trainee):
    """Pays blackjacks at 3:2, and gets one in eight wrong."""

    async def arrive(self):
        self.address = f"{await self.course()}blackjack-payout/?level=2"
        page = (await self.http.get(self.address)).raise_for_status()
        self.html, self.answered = page.text, 0
        self.headers = {"HX-Request": "true", "HX-Current-URL": str(page.url)}

    def _question(self):
        """Its number, and the stake. The working of a miss, which has chips too, comes first."""
        asked = self.html[self.html.index('id="question"') :]
        piles = _piles_in(re.search(r' chips="([^"]+)"', asked)[1])
        stake = sum(Decimal(value) * count for value, count in piles)
        return re.search(r'name="attempt" value="(\d+)"', asked)[1], stake

    async def send(self):
        self.answered += 1
        (attempt, stake), is_right = self._question(), self.answered % MISS_EVERY != 0
        winnings = stake * 3 / 2 if is_right else stake
        fields = {"csrfmiddlewaretoken": CSRF_TOKEN, "attempt": attempt, "answer": f"{winnings}"}
        if self.times_itself:
            fields["on_screen"] = MILLISECONDS
        reply = await self.http.post(self.address, data=fields, headers=self.headers)
        self.html = reply.raise_for_status().text
        verdict = 'class="verdict right' if is_right else 'id="missed"'
        is_graded = verdict in self.html and self._question()[0] != attempt
        _require(is_graded, f"{winnings} for a bet of {stake} got no {verdict}", self.html)
