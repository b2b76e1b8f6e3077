"""The three ways in which work stops early."""

from collections.abc import Collection


class InputError(ValueError):
    """Bad input. The message names the value and, where there is one, the fix."""


class LimitReached(Exception):
    """The work ended with no verdict: time, memory or size ran out, or no proof is known."""


class IllegalMove(Exception):
    """A move breaks a rule. The message completes the sentence "move 4 ...", as in "puts disc 3 on disc 1"."""


class Clash(IllegalMove):
    """An illegal move that names the pieces at fault, so that a picture can mark them."""

    def __init__(self, message: str, pieces: Collection[object] = ()) -> None:
        super().__init__(message)
        self.pieces = pieces
