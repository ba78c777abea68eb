"""What one server asks of its recogniser at most."""

LONGEST_SECONDS = 6
# A clip that waited behind more would be answered too late to deal by.
CLIPS_PER_WORKER = 12
CLIPS_PER_USER = 3
# It allows for a worker that has yet to start, on a busy machine.
PATIENCE_SECONDS = 20
# Touches wait behind a clip, so a page gives up on one sooner.
PAGE_PATIENCE_SECONDS = 5
# Longer than a break between exercises, since a new worker takes a second or two to answer.
IDLE_SECONDS = 30 * 60
# Below the server, but not so far that a busy one starves it: a trainee is waiting.
NICENESS = 3
