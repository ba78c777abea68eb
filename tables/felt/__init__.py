"""One timed picture of a round, for every page that shows one."""
