"""The third stage: the clauses of a line of prose become the crossings that they tell of."""

from collections.abc import Sequence
from typing import Any

from fewest.families.banks.clauses import BANKS, DIRECTIONS, MENTIONS, MOVING, Clause
from fewest.families.banks.rules import LEFT, RIGHT
from fewest.families.banks.terse import LEAVES
from fewest.families.banks.tokens import Cast, Token, kinds, people_in
from fewest.families.banks.told import IT, OTHER, Told, retells
from fewest.reading.notation import Garbled

_CARRYING = {"carry", "carry_back"}
_BACK = {"back", "return", "carry_back"}
_PLACES = {"place", "over", "to left", "to right"}


class Story:
    """Reads sentence after sentence, and remembers whom they last spoke of."""

    def __init__(self, cast: Cast) -> None:
        self.cast = cast
        self.crossings: list[Told] = []
        self.unclear = False  # a clause seems to tell of a crossing, and was not read
        self.suspect = False  # a clause that was passed over has some of the words of a crossing
        self._held: list[Any] = []  # those who have been put in the boat for the next crossing
        self._topic: Any = IT  # whom "it" means
        self._actor: list[Any] = []  # the subject that a clause without one takes over

    def read(self, clauses: Sequence[Clause]) -> None:
        """Read one sentence."""
        self._actor = []
        clauses = self._factual(_mended(clauses))
        for before, clause in zip([None, *clauses], clauses, strict=False):
            self._read_clause(clause, before)

    def finish(self) -> None:
        """Somebody who was fetched and has not crossed yet must be aboard next, on some later line."""
        if self._held and self.crossings:
            self.crossings[-1] = self.crossings[-1]._replace(fetched=tuple(self._passengers(self._held)))
        elif self._held:
            self.suspect = True

    def conclude(self) -> None:
        """The line says that it is the last. So "he goes back for the goat" tells of bringing it over, too."""
        last = self.crossings[-1] if self.crossings else None
        if last and self.cast.ferryman and len(last.fetched) == 1:
            self.crossings.append(Told((self.cast.ferryman, *last.fetched), None, LEFT))

    def _factual(self, clauses: Sequence[Clause]) -> Sequence[Clause]:
        """The clauses before a supposition or a summing-up. A clause that it breaks into is part of it."""
        for at, clause in enumerate(clauses):
            if kinds(clause.tokens) & {"if", "summary"}:
                start = at - 1 if at and not clause.after else at
                rest = kinds([token for later in clauses[start:] for token in later.tokens])
                may_hold_a_verb = clause.tokens[-1].closes and "who" in rest and "state" not in rest
                self.suspect |= bool(rest & MOVING or may_hold_a_verb) and "summary" not in rest
                return clauses[:start]
        return clauses

    def _read_clause(self, clause: Clause, before: Clause | None) -> None:
        tokens, found = clause.tokens, kinds(clause.tokens)
        if "aside" in found:
            return
        if "for" in found:
            self._refer_to(people_in(tokens))
            if self.crossings and self.cast.ferryman and not tokens[-1].closes:
                self.crossings[-1] = self.crossings[-1]._replace(fetched=tuple(people_in(tokens)))
        elif "passive" in found:
            self.unclear = True
        elif found & {"not", "state"}:
            self.suspect |= bool(found & MOVING and found & MENTIONS) and "not" not in found
            self.unclear |= tokens[0].kind in MOVING and "state" in found and "who" in found
        elif "leave" in found:
            self._actor = _subject(tokens) or self._actor
            self._refer_to(people_in(tokens))
            self.unclear |= bool(found & MOVING)
        elif found & MOVING:
            self._cross(clause, before)
        elif "fetch" in found:
            self._fetch(tokens)
        elif found & MENTIONS:
            self._pass_over(clause, before)

    def _fetch(self, tokens: Sequence[Token]) -> None:
        found = kinds(tokens)
        self._actor = _subject(tokens) or self._actor
        self._held += self._named(tokens)
        self._refer_to(people_in(tokens))
        self.unclear |= bool(found & {"vague", "number", "or"}) or ("over" in found and not tokens[-1].closes)

    def _pass_over(self, clause: Clause, before: Clause | None) -> None:
        """Names without a known verb are a note, unless they hang on a crossing or go somewhere."""
        found = kinds(clause.tokens)
        follows_on = clause.after == "join" or (clause.after == "stop" and "unknown" in found)
        hangs_on = before is not None and follows_on and bool(kinds(before.tokens) & MOVING)
        goes = bool(found & DIRECTIONS) and "who" in found
        self.unclear |= hangs_on or goes
        is_labelled = ":" in (clause.after, before and before.after)
        self.suspect |= bool(self._passengers(people_in(clause.tokens))) and "unknown" in found and not is_labelled

    def _cross(self, clause: Clause, before: Clause | None) -> None:
        tokens = _core(self._without_company_there(clause.tokens))
        found, named = kinds(tokens), self._named(tokens)
        carries_a_stranger = "unknown" in found and found & _CARRYING and not self._passengers(named)
        if found & {"vague", "number"} or carries_a_stranger:
            self._give_up(clause.tokens)
            return
        negated = before is not None and clause.after == "join" and "not" in kinds(before.tokens)
        if "unknown" in found or (negated and before is not None and kinds(before.tokens) & MOVING):
            self.unclear |= bool(named or found & {"alone", *DIRECTIONS})
            self.suspect |= not self.cast.ferryman and "go" in found and not negated  # unknown people cross
            return
        aboard = self._aboard(tokens, named, before)
        told = Told(self.cast.crew(aboard), *_direction(found), options=self._options(tokens))
        if not aboard:
            self.unclear |= bool(found & {"alone", "return", "back"})
            self.suspect = True  # as in "they all cross"
        elif self._is_the_task(found, told):
            self.unclear = True
        else:
            self._add(told._replace(is_bare=self._is_bare(found, named)), clause.after)
        self._refer_to(aboard)
        self._held = []

    def _without_company_there(self, tokens: Sequence[Token]) -> Sequence[Token]:
        """In "he takes the wolf to the far side with the cabbage", the cabbage is there already."""
        at = next((at for at, token in enumerate(tokens) if token.kind == "company"), 0)
        if not (self.cast.ferryman and at and tokens[at - 1].kind in _PLACES):
            return tokens
        is_complete = self._passengers(self._named(tokens[:at])) or "alone" in kinds(tokens[:at])
        return tokens[:at] if is_complete else tokens

    def _is_bare(self, found: set[str], named: Sequence[Any]) -> bool:
        return not (self._passengers([*named, *self._held]) or "alone" in found)

    def _give_up(self, tokens: Sequence[Token]) -> None:
        """Somebody crosses, and it is not known who. Words that begin strangely may be about something else."""
        if tokens[0].kind == "unknown" or not kinds(tokens) & {*DIRECTIONS, "go", "return"}:
            self.suspect = True
            self.unclear |= bool(kinds(tokens) & DIRECTIONS)
        else:
            raise Garbled

    def _is_the_task(self, found: set[str], told: Told) -> bool:
        """Whether it says what the puzzle asks for, as "three cannibals must cross" does."""
        if self.cast.ferryman:
            return self.cast.is_everyone(told.aboard)
        return "must" in found and told.leaves != RIGHT

    def _named(self, tokens: Sequence[Token]) -> list[Any]:
        """Those whom a clause puts aboard. Of "the wolf or the cabbage", that is the first."""
        named: list[Any] = []
        for before, token in zip([Token(""), *tokens], tokens, strict=False):
            if token.kind == "who" and before.kind != "or":
                named = named[:-1] if before.kind == "other" else named  # "the other one (the wolf)"
                named += token.people
            elif token.kind in ("it", "other"):
                named.append(self._topic if token.kind == "it" else OTHER)
        return named

    def _options(self, tokens: Sequence[Token]) -> tuple[Any, ...]:
        if "or" not in kinds(tokens):
            return ()
        options = self._passengers(people_in(tokens))
        if not self.cast.ferryman or len(options) != 2 or len(self._passengers(self._named(tokens))) != 1:
            raise Garbled
        return tuple(options)

    def _aboard(self, tokens: Sequence[Token], named: list[Any], before: Clause | None) -> list[Any]:
        found, subject = kinds(tokens), _subject(tokens)
        if ferryman := self.cast.ferryman:
            passengers = self._passengers(named)
            held = [person for person in self._passengers(self._held) if person not in passengers]
            if "alone" in found and (held or (passengers and not found & _CARRYING and not subject)):
                raise Garbled
            goes_unaided = subject and ferryman not in named and not held and not found & _CARRYING
            return named if goes_unaided else [ferryman, *held, *passengers]
        aboard = [*self._held, *named]
        if self._held:
            aboard += [person for person in self._actor if person not in aboard]
        elif not subject and before and (not named or kinds(before.tokens) & {"leave", *_CARRYING}):
            aboard = [*self._actor, *named]
            if not named and len(self._actor) > 1 and "alone" in found:
                raise Garbled
        elif not subject and "company" in found and _starts_with_company(tokens):
            raise Garbled  # "he returns with the thief" does not say who he is
        if IT in aboard or OTHER in aboard:
            raise Garbled
        self._actor = subject or self._actor
        return aboard

    def _add(self, told: Told, after: str) -> None:
        last = self.crossings[-1] if self.crossings else None
        if last is None or not (self.cast.ferryman or after == ":"):
            self.crossings.append(told)
        elif last.is_bare and after == ":" and last.heading in (None, told.heading):
            self.crossings[-1] = told
        elif not retells(last, told):
            self.crossings.append(told)

    def _passengers(self, people: Sequence[Any]) -> list[Any]:
        return [person for person in people if person != self.cast.ferryman]

    def _refer_to(self, people: Sequence[Any]) -> None:
        if passengers := self._passengers(people):
            self._topic = passengers[0] if len(passengers) == 1 else IT


def _mended(clauses: Sequence[Clause]) -> list[Clause]:
    """Put together what is one crossing in two clauses, and lend a verb to a clause that shares one."""
    mended: list[Clause] = []
    for clause in clauses:
        last = mended[-1].tokens if mended else []
        had, has = kinds(last), kinds(clause.tokens)
        only_goes = bool(has & {"go", "return"}) and has <= {"go", "return", *DIRECTIONS}
        if "carry" in had and not had & DIRECTIONS and clause.after == "join" and only_goes:
            last += [token for token in clause.tokens if token.kind != "go"]  # "takes the goat and rows back"
        elif clause.after == ":" and had and had <= {*MOVING, *DIRECTIONS} and has <= {"who", "alone", *DIRECTIONS}:
            last += clause.tokens  # "Return: 1 cannibal"
        elif clause.after == ":" and had and had <= DIRECTIONS - {"over"} and has & MOVING:
            mended[-1] = Clause(":", [*clause.tokens, *last])  # "Return trip: he takes the goat"
        elif (
            "carry" in had and had & DIRECTIONS and clause.after == "join" and has in ({"who", "back"}, {"who", "over"})
        ):
            mended.append(Clause("stop", [Token("carry"), *clause.tokens]))  # "the wolf across and the goat back"
        else:
            mended.append(Clause(clause.after, list(clause.tokens)))
    return mended


def _core(tokens: Sequence[Token]) -> Sequence[Token]:
    """A moving clause without an ending that cannot change who is aboard."""
    seen: set[str] = set()
    for at, token in enumerate(tokens):
        if token.kind in ("unknown", "number") and token.kind not in seen and seen & MOVING and seen & DIRECTIONS:
            is_idle = not kinds(tokens[at:]) & {"who", "vague", "it", "company", "back", *MOVING}
            return tokens[:at] if is_idle and tokens[at - 1].kind not in ("company", "who") else tokens
        seen.add(token.kind)
    return tokens


def _starts_with_company(tokens: Sequence[Token]) -> bool:
    return next(token.kind for token in tokens if token.kind in ("who", "company")) == "company"


def _subject(tokens: Sequence[Token]) -> list[Any]:
    """Those named before a particle that marks them, or else before a verb that does not close its clause."""
    for at, token in enumerate(tokens):
        if token.kind == "subject" or (token.kind in (*MOVING, "fetch", "leave") and not token.closes):
            return people_in(tokens[:at])
    return []


def _direction(found: set[str]) -> tuple[int | None, int | None]:
    """The side that the boat certainly leaves, and the side that the wording only suggests."""
    if found & {*_BACK, "to left"}:
        found = found - {"->"}  # in "1 returns -> 3 minutes" it is no direction
    stated = {LEAVES[kind] for kind in found & ({*DIRECTIONS, *BANKS} - {"over", "back"})}
    if len(stated) > 1:
        raise Garbled
    if stated:
        return min(stated), min(stated)
    if not found & _BACK:
        return None, LEFT
    return (None, None) if "over" in found else (RIGHT, RIGHT)
