"""The order in which small inputs are listed.

It goes in rounds. Each round allows a tier four times as many inputs as the last, and goes through longer and longer
inputs with two values for each name, then with three, and so on, each time until the tiers grow too large.
"""

from collections.abc import Callable, Iterator
from itertools import count
from math import inf

from fewest.model.spaces import Tier
from fewest.stress.descriptions.checking import validate
from fewest.stress.descriptions.syntax import Invalid
from fewest.stress.descriptions.writing import write
from fewest.stress.making.claims import claim
from fewest.stress.making.listing import Listing
from fewest.stress.making.plan import Plan

_FIRST_ALLOWANCE = 70
_WORK_TO_VALIDATE = 30
_WORK_FOR_AN_INPUT = 200  # in choices made, dead ends included
_PATIENCE = 200_000  # the work after which it gives up, if that has brought no new input


class Tiers:
    def __init__(self, plan: Plan, is_late: Callable[[], bool]) -> None:
        self._plan, self._is_late = plan, is_late
        self._seen: set[str] = set()
        self._next_tokens: dict[int, int | None] = {}  # by width; None once no longer input has values so low
        self._too_many_at = inf  # the tokens at which a tier was too large in this round, as any wider one would be
        self._fruitless = 0
        self._exhausted = False

    def __iter__(self) -> Iterator[Tier[str]]:
        for lap in count():
            allowance = _FIRST_ALLOWANCE * 4**lap
            self._too_many_at = inf
            for width in _widths(lap):
                yield from self._longer_and_longer(width, allowance)
                is_hopeless = self._fruitless > _PATIENCE + 4 * _WORK_FOR_AN_INPUT * len(self._seen)
                if self._exhausted or is_hopeless or self._is_late():
                    return

    def _longer_and_longer(self, width: int, allowance: int) -> Iterator[Tier[str]]:
        """It also stops when they have none to add, as when `distinct(a)` runs out of values."""
        tokens, in_vain = self._next_tokens.get(width, 0), 0
        found = 0
        while tokens is not None and in_vain < allowance * _WORK_FOR_AN_INPUT // 20 and found < 3 * allowance:
            if tokens >= self._too_many_at:
                return
            listing = Listing(self._plan, tokens, width)
            texts = self._new_texts(listing, allowance)
            in_vain += listing.work
            self._fruitless += listing.work
            if texts is None:
                self._too_many_at = tokens
                return
            self._exhausted = listing.longer is None and not listing.widths
            if texts:
                self._fruitless = in_vain = 0
                found += len(texts)
                covers, reach = claim(self._plan, tokens, listing.widths)
                yield Tier(covers, texts, reach)
            tokens = self._next_tokens[width] = listing.longer

    def _new_texts(self, listing: Listing, allowance: int) -> list[str] | None:
        """None if there are too many, or if finding them is too much work."""
        found: dict[str, None] = {}
        most_work = min(allowance * _WORK_FOR_AN_INPUT, _PATIENCE + _WORK_FOR_AN_INPUT * len(self._seen))
        for block in listing.blocks():
            if block is not None:
                text = write(self._plan.description, block)
                if text not in self._seen:
                    listing.work += _WORK_TO_VALIDATE
                    if self._is_valid(text):
                        found[text] = None
            if len(found) > allowance or listing.work > most_work or self._is_late():
                return None
        self._seen.update(found)
        return sorted(found, key=lambda text: (len(text.split()), len(text)))

    def _is_valid(self, text: str) -> bool:
        try:
            validate(self._plan.description, text)
        except Invalid:
            return False
        return True


def _widths(lap: int) -> list[int]:
    """2 in the first round, and in each later one some more of 3, 4, 6, 8, 12, 16 and so on."""
    return [(2 + step % 2) * 2 ** (step // 2) for step in range(1 + 2 * lap)]
