"""How large a file may be."""

MAX_MEGABYTES = 5
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_ROWS = 10_000
# The header is looked for among this many rows that are not empty.
HEADER_SEARCH_ROWS = 100
MAX_FILLED_ROWS = MAX_ROWS + HEADER_SEARCH_ROWS
# A spreadsheet's own last row, which bounds the empty ones.
LAST_ROW = 1_048_576
MAX_COLUMNS = 256
