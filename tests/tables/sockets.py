from websockets.sync.client import connect

from tests.processes import PATIENCE


def open_socket(server, path, client=None, origin=None):
    cookie = {"Cookie": f"sessionid={client.cookies['sessionid'].value}"} if client else {}
    url = server.replace("http", "ws", 1) + path
    return connect(url, origin=origin or server, additional_headers=cookie, proxy=None)


def next_frame(socket):
    """Heartbeats are empty."""
    while not (frame := socket.recv(PATIENCE)):
        pass
    return frame
