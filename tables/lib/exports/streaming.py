"""Send a file of any length while it is being made."""

import zlib
from collections.abc import AsyncIterator, Iterable, Iterator

from asgiref.sync import sync_to_async
from django.db import connection
from django.http import HttpRequest, StreamingHttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.encoding import force_bytes
from django.utils.http import content_disposition_header

_GZIP_FORMAT = 16 + zlib.MAX_WBITS


def attachment(name: str, content_type: str) -> dict[str, str]:
    disposition = content_disposition_header(True, name) or "attachment"
    return {"Content-Type": content_type, "Content-Disposition": disposition}


def download(
    request: HttpRequest, pieces: Iterable[str | bytes], name: str, content_type: str
) -> StreamingHttpResponse:
    """`pieces` is read one by one in the request's thread and language, so it may query."""
    chunks: Iterator[bytes] = map(force_bytes, pieces)
    headers = attachment(name, content_type)
    # GZipMiddleware makes each chunk a gzip file of its own, and Chromium reads only the first.
    if re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        chunks, headers["Content-Encoding"] = _gzipped(chunks), "gzip"
    response = StreamingHttpResponse(_as_async(chunks, translation.get_language()), headers=headers)
    patch_vary_headers(response, ["Accept-Encoding"])
    return response


def _gzipped(chunks: Iterator[bytes]) -> Iterator[bytes]:
    compressor = zlib.compressobj(wbits=_GZIP_FORMAT)
    for chunk in chunks:
        yield compressor.compress(chunk) + compressor.flush(zlib.Z_SYNC_FLUSH)
    yield compressor.flush()


async def _as_async(chunks: Iterator[bytes], language: str | None) -> AsyncIterator[bytes]:
    """Under ASGI, Django reads the whole of a plain iterator into memory before it sends any."""

    @sync_to_async
    def next_chunk() -> bytes | None:
        try:
            with translation.override(language):
                return next(chunks, None)
        finally:
            # A slow reader must not keep one of the pool's few connections.
            if connection.vendor == "postgresql" and not connection.in_atomic_block:
                connection.close()

    while (chunk := await next_chunk()) is not None:
        yield chunk
