"""`dataclasses.replace` at a fraction of its cost: a round makes a hundred such copies.

It skips `__init__`, so it is only for dataclasses with no slots and no `__post_init__`.
"""

from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:
    # mypy checks the names and types of the changes only for the original.
    from dataclasses import replace
else:

    def replace(original, /, **changes):
        copy = object.__new__(type(original))
        object.__setattr__(copy, "__dict__", original.__dict__ | changes)
        return copy
