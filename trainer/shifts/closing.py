from ..models import Shift


def close(shift: Shift) -> None:
    """Called once, in the transaction that ends the shift, which then saves it."""
