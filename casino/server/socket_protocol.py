"""uvicorn's WebSocket protocol, made cheaper for many viewers and firmer with stalled ones."""

import zlib
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import (
    PerMessageDeflate,
    ServerPerMessageDeflateFactory,
)
from websockets.frames import Frame

# Nearly all frames are smaller. To compress each of them for each viewer would cost a quarter of
# a move, and 40 KB a socket.
MOST_BYTES_SENT_PLAIN = 8000
# Pings only find viewers who are gone. At uvicorn's 20 seconds they took 4% of a busy server.
PING_SECONDS = 60


class _DeflateIfLarge(PerMessageDeflate):
    """RFC 7692 lets the sender choose for each message. uvicorn sends each as one frame."""

    def encode(self, frame: Frame) -> Frame:
        return super().encode(frame) if len(frame.data) > MOST_BYTES_SENT_PLAIN else frame


class _DeflateIfLargeFactory(ServerPerMessageDeflateFactory):
    def process_request_params(self, params: Any, accepted_extensions: Any) -> Any:
        answer, agreed = super().process_request_params(params, accepted_extensions)
        return answer, _DeflateIfLarge(
            agreed.remote_no_context_takeover,
            agreed.local_no_context_takeover,
            agreed.remote_max_window_bits,
            agreed.local_max_window_bits,
            agreed.compress_settings,
        )


_EXTENSIONS = [
    _DeflateIfLargeFactory(
        server_no_context_takeover=True,
        client_no_context_takeover=True,
        compress_settings={"level": zlib.Z_BEST_SPEED, "memLevel": 5},
    )
]


class SocketProtocol(WebSocketsSansIOProtocol):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.conn.available_extensions = _EXTENSIONS

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        # A close waits until all that is buffered has been read, which here may be never.
        self.transport.abort()
