"""Carries a roster's people from its preview to its import."""

from dataclasses import astuple

from ..sheets.seals import Seal
from .reader import Person


def seal_for(class_id: int) -> Seal:
    return Seal(f"roster.{class_id}")


def seal(people: list[Person], class_id: int) -> str:
    return seal_for(class_id).of_list([astuple(person) for person in people])


def unseal(sealed: str, class_id: int) -> list[Person]:
    return [Person(*row) for row in seal_for(class_id).open_list(sealed)]
