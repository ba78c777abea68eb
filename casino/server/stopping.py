"""How long each stage of a stop may take, counted from the signal."""

# A viewer who has stopped reading never takes the frame that closes their socket.
SOCKET_SECONDS = 1
REQUEST_SECONDS = 10
CANCEL_SECONDS = 12
# The process ends itself, whatever its threads are doing.
LAST_SECONDS = 15
# The supervisor kills a worker that could not even do that.
KILL_SECONDS = 20
