"""One kept-alive HTTP connection. A full client would cost more than the server it measures."""

import asyncio
import gzip
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import httptools


class Answer(NamedTuple):
    status: int
    text: str


class _Response:
    def __init__(self):
        self.body, self.is_gzipped, self.is_whole = b"", False, False

    def on_header(self, name, value):
        self.is_gzipped |= (name.lower(), value) == (b"content-encoding", b"gzip")

    def on_body(self, body):
        self.body += body

    def on_message_complete(self):
        self.is_whole = True


class Wire:
    def __init__(self, url, headers):
        self.address = urlsplit(url)
        headers = {"Host": self.address.netloc, "Accept-Encoding": "gzip", **headers}
        self.head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self.reader = self.writer = None

    async def open(self):
        if self.writer is None or self.reader.at_eof():
            self.close()
            address = self.address.hostname, self.address.port
            self.reader, self.writer = await asyncio.open_connection(*address)

    async def request(self, method, path, fields=()):
        """Raises OSError if no whole answer comes."""
        body = urlencode(fields)
        form = f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}"
        try:
            await self.open()
            self.writer.write(
                f"{method} {path} HTTP/1.1\r\n{self.head}{form}\r\n\r\n{body}".encode()
            )
            return await self._answer()
        except BaseException:
            self.close()
            raise

    async def _answer(self):
        response = _Response()
        parser = httptools.HttpResponseParser(response)
        while not response.is_whole:
            if not (data := await self.reader.read(65536)):
                raise ConnectionResetError("the server closed the connection")
            parser.feed_data(data)
        body = gzip.decompress(response.body) if response.is_gzipped else response.body
        return Answer(parser.get_status_code(), body.decode())

    def close(self):
        if self.writer:
            self.writer.close()
        self.reader = self.writer = None
