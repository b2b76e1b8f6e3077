"""The last stage: crossings as prose tells them, and what only the whole answer can say about them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from fewest.families.banks.rules import LEFT, Said
from fewest.reading.notation import Garbled

IT, OTHER = object(), object()  # stand aboard for "it" and "the other one" until it is known who they are


class Told(NamedTuple):
    aboard: tuple[Any, ...]
    leaves: int | None  # the side that the boat leaves, if the words are certain
    heading: int | None  # the side that they suggest: "across" is mostly from the left, and "back across" says nothing
    options: tuple[Any, ...] = ()  # the two of "the wolf or the cabbage"; the first is aboard
    fetched: tuple[Any, ...] = ()  # those whom it goes to get
    is_bare: bool = False  # it names nobody and does not say "alone"
    is_cargo: bool = False  # it is only passengers and an arrow, and the ferryman is taken for granted


def cargo(passengers: tuple[Any, ...], leaves: int, ferryman: Any) -> Told:
    """`goat >`, which is short for `farmer, goat >` unless the answer names him beside other passengers."""
    return Told((ferryman, *passengers), leaves, leaves, is_cargo=True)


def heading_of(said: Told | Said) -> int | None:
    return said.heading if isinstance(said, Told) else said.leaves


def retells(earlier: Told | Said, later: Told | Said) -> bool:
    """Whether prose tells of the same crossing again, as a step's body does after its heading."""
    if isinstance(earlier, Said) and isinstance(later, Said):
        return False
    one, other = heading_of(earlier), heading_of(later)
    if isinstance(later, Told) and later.is_bare:
        return one == other
    same_crew = earlier.aboard == later.aboard or (
        not isinstance(earlier.aboard[0], int) and set(earlier.aboard) == set(later.aboard)
    )
    return same_crew and (one == other or None in (one, other))


def not_yet_told(before: Sequence[Told | Said], now: list[Told | Said]) -> list[Told | Said]:
    """The crossings of a line without those that open it by retelling the last ones of its step."""
    for length in range(min(len(before), len(now), 4), 0, -1):
        if all(map(retells, before[-length:], now)):
            return now[length:]
    if len(now) == 1 and len(before) == 2 and retells(before[0], now[0]):  # a heading of two, retold one at a time
        return []
    return now


def settled(moves: Sequence[Any], side: int, ferryman: Any) -> list[Any]:
    """The crossings of an answer whose boat starts on `side`, or Garbled."""
    if not ferryman:
        return [Said(move.aboard, move.leaves) if isinstance(move, Told) else move for move in moves]
    crossings: list[Any] = []
    fetched: tuple[Any, ...] = ()
    choice: tuple[Any, ...] = ()
    names_him = any(isinstance(move, Said) and len(move.aboard) > 1 and ferryman in move.aboard for move in moves)
    for turn, move in enumerate(moves):
        if isinstance(move, Told) and move.is_cargo and names_him:
            crossings.append(Said(move.aboard[1:], move.leaves))
        elif isinstance(move, Told):
            _check_heading(move, (side + turn) % 2)
            aboard, choice = _chosen(move, choice)
            crossings.append(Said(_with_fetched(aboard, fetched, move.is_bare)))
        else:
            crossings.append(move)
        fetched = move.fetched if isinstance(move, Told) else ()
    if fetched or choice:
        raise Garbled
    return crossings


def _check_heading(move: Told, side: int) -> None:
    """Prose often leaves a ferryman's empty return unsaid, or tells a crossing twice. Then the directions do not
    take turns, which is no proof of a fault. But he may well be said to go "across" alone on his way back."""
    crosses_alone = len(move.aboard) == 1 and move.leaves is None
    if move.heading not in (None, side) and not crosses_alone:
        raise Garbled
    if move.is_bare and side == LEFT:
        raise Garbled


def _with_fetched(aboard: tuple[Any, ...], fetched: tuple[Any, ...], is_bare: bool) -> tuple[Any, ...]:
    if len(fetched) == 1:
        aboard = (*aboard, *fetched) if is_bare else tuple(fetched[0] if who is IT else who for who in aboard)
    if IT in aboard or (fetched and not set(fetched) & set(aboard)):
        raise Garbled
    return aboard


def _chosen(move: Told, choice: tuple[Any, ...]) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    """Who is aboard, and the choice that is then open.

    "The wolf or the cabbage" is one plan, with the wolf first, only if the next of the two to cross is the other one.
    """
    if not choice:
        if OTHER in move.aboard:
            raise Garbled
        return move.aboard, move.options
    if choice[0] in move.aboard:
        raise Garbled
    aboard = tuple(choice[1] if who is OTHER else who for who in move.aboard)
    if move.options and set(move.options) != set(choice):
        raise Garbled
    return aboard, () if choice[1] in aboard else choice
