"""Crossings without a verb: `CC> C<`, `-> 2M 1C`, `L->R: H1 W1`, or only the names of those aboard."""

from collections.abc import Sequence
from itertools import groupby

from fewest.families.banks.clauses import ARROWS, BANKS, DIRECTIONS
from fewest.families.banks.rules import LEFT, RIGHT, Said
from fewest.families.banks.tokens import Cast, Token, kinds, people_in
from fewest.families.banks.told import Told, cargo

LEAVES = {"->": LEFT, "to right": LEFT, "right": LEFT, "<-": RIGHT, "to left": RIGHT, "left": RIGHT, "back": RIGHT}
_WAYS = DIRECTIONS | BANKS
_IDLE = {"join", ",", ":", "subject", "alone", "company"}


def terse_crossings(tokens: Sequence[Token], cast: Cast) -> Sequence[Told | Said] | None:
    """None unless the tokens are nothing but crossings of this sort."""
    if kinds(tokens) & _WAYS:  # then a comment or the banks may follow
        end = next((at for at, token in enumerate(tokens) if token.kind in ("aside", "|")), len(tokens))
        tokens = tokens[:end]
    if not kinds(tokens) <= {"who", "stop", *_WAYS, *_IDLE} or is_note(tokens):
        return None
    if cast.ferryman and ":" in kinds(tokens) and not kinds(tokens) & _WAYS:
        return None  # "Boat: farmer" is a note
    crossings: list[Said] = []
    for stop, part in groupby(tokens, key=lambda token: token.kind == "stop"):
        found = [] if stop else _crossings([token for token in part if token.kind not in _IDLE], cast)
        if found is None:
            return None
        crossings += found
    if not cast.ferryman or all(cast.ferryman in crossing.aboard for crossing in crossings):
        return crossings or None
    one_each = all(len(crossing.aboard) == 1 for crossing in crossings)
    if kinds(tokens) & ARROWS and kinds(tokens) & _WAYS <= ARROWS and (one_each or tokens[-1].kind in ARROWS):
        return [_as_cargo(crossing, cast) for crossing in crossings]
    if not kinds(tokens) & _WAYS or any(len(crossing.aboard) > 1 for crossing in crossings):
        return None  # "wolf and cabbage" is more likely a note than a crossing
    return [_ferried(crossing, cast) for crossing in crossings]


def is_a_lone_return(tokens: Sequence[Token]) -> bool:
    """Whether it is an arrow to the left, and names nobody."""
    return [token.kind for token in tokens if token.kind not in _IDLE] == ["<-"]


def _as_cargo(crossing: Said, cast: Cast) -> Told | Said:
    if cast.ferryman in crossing.aboard:
        return crossing
    return (
        _ferried(crossing, cast) if crossing.leaves is None else cargo(crossing.aboard, crossing.leaves, cast.ferryman)
    )


def _ferried(crossing: Said, cast: Cast) -> Told:
    """`goat to the right` takes the ferryman for granted, as prose does."""
    aboard = crossing.aboard if cast.ferryman in crossing.aboard else (cast.ferryman, *crossing.aboard)
    return Told(aboard, crossing.leaves, LEFT if crossing.leaves is None else crossing.leaves)


def is_note(tokens: Sequence[Token]) -> bool:
    """Whether it begins as `Across: farmer, goat` or `Left 3M 3C` does."""
    return bool(tokens) and tokens[0].kind in ("over", *BANKS)


def _sides_left(ways: set[str]) -> set[int]:
    """In "goat -> near side" the bank tells the direction, and the arrow only means "to"."""
    return {LEAVES[kind] for kind in ways - {"over"} - ({"->"} if ways & {"left", "to left"} else set())}


def _crossings(tokens: Sequence[Token], cast: Cast) -> list[Said] | None:
    """Crews and directions take turns, and either may come first."""
    runs = [list(run) for _, run in groupby(tokens, key=lambda token: token.kind == "who")]
    crews = [cast.crew(people_in(run)) for run in runs if run[0].kind == "who"]
    ways = [_sides_left(kinds(run)) for run in runs if run[0].kind != "who"]
    if len(crews) == 1 and not ways:
        return None if cast.is_everyone(crews[0]) else [Said(crews[0])]
    if len(crews) == 1:
        ways = [set().union(*ways)]
    if len(crews) != len(ways) or any(len(way) > 1 for way in ways):
        return None
    return [Said(crew, min(way, default=None)) for crew, way in zip(crews, ways, strict=True)]
