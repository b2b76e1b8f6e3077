"""A puzzle's rules in words, for prompts and pages. A family's `statement.py` subclasses this."""

from typing import Any, Generic

from fewest.model.puzzle import P


class Statement(Generic[P]):
    answer_format = "moves"  # completes "a JSON list of ..."

    def __init__(self, puzzle: P) -> None:
        self.puzzle = puzzle

    def rules(self) -> str:
        """All that a solver must know, in words that do not hint at whether there is a solution."""
        raise NotImplementedError

    def brief(self) -> str:
        """The goal and the rules for a player who sees the start, and a picture of the goal if there is one."""
        return self.rules()

    def position(self, state: Any) -> str:
        """A position of a game in words, with no hint of what to do there."""
        return f"The position is this.\n{self.puzzle.show(state)}"

    def turns(self) -> int:
        """A game's turn limit: ample for a best solution, and the same for all of a size, so that it is no hint."""
        return 10_000

    def misnumbered(self, said: Any) -> str | None:
        """Why a said move is not numbered as `rules` says, if the notation would otherwise renumber it."""
        return None


def ample_turns(size: int) -> int:
    """A turn limit for a family whose best solutions grow more slowly than the square of the size."""
    return 100 + size**2
