"""The fewest chips that make an amount. Highest first can miss: 40 is two 20s, not 25+5+5+5."""

from functools import lru_cache

from ..money import Amount

# The problem is NP-hard, and a house chooses its own chips. Real chip sets need a few hundred
# tries; one made of huge values with no common factors gets the best stack found by then.
MOST_TRIES = 20_000


@lru_cache(maxsize=4096)
def fewest_chips(values: tuple[Amount, ...], amount: Amount) -> tuple[int, ...]:
    """How many of each value. They run from the highest down, and the last divides the amount."""
    lowest = len(values) - 1
    best = (0,) * lowest + (amount // values[lowest],)
    fewest_to_reach: dict[tuple[int, Amount], int] = {}
    tries = 0

    def search(counts: tuple[int, ...], rest: Amount) -> None:
        nonlocal best, tries
        level, used = len(counts), sum(counts)
        value = values[level]
        if level == lowest:
            if rest % value == 0 and used + rest // value < sum(best):
                best = (*counts, rest // value)
            return
        if fewest_to_reach.get((level, rest), used + 1) <= used:
            return
        fewest_to_reach[level, rest] = used
        for count in range(rest // value, -1, -1):
            left = rest - count * value
            at_least = used + count - (-left // values[level + 1])
            tries += 1
            # Holding back more of this chip only raises the bound.
            if at_least >= sum(best) or tries > MOST_TRIES:
                return
            search((*counts, count), left)

    search((), amount)
    return best
