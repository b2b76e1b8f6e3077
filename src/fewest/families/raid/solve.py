"""The raid's exact methods: the best plan, the number of best plans, and how to mend a worse one."""

from collections.abc import Sequence
from functools import partial
from itertools import cycle, pairwise

from fewest.families.raid import ring
from fewest.families.raid.rules import Raid, Squad
from fewest.model.moves import Deferred, Listed
from fewest.model.puzzle import Walk
from fewest.model.results import Solution, solved
from fewest.model.words import in_prose
from fewest.search import solver

_SHORT_RING = 1000  # columns; the squads of a longer one are listed only if they are wanted


class RaidSolver(solver.Solver[Raid]):
    def formula(self, state: int) -> Solution:
        if self.puzzle.columns <= _SHORT_RING:
            return solved(self.puzzle, _plan(self.puzzle, state), "ring")
        count = ring.fewest_squads(self.puzzle, state)
        return solved(self.puzzle, Deferred(count, partial(_plan, self.puzzle, state)), "ring")

    def estimate(self, state: int) -> int:
        """A squad takes at most two of the free cells."""
        return (len(self.puzzle.cells) - state.bit_count() + 1) // 2

    def share_earned(self, walk: Walk, best: int) -> float:
        """A squad for each cell covers any raid, so only the squads saved on that plan count."""
        saved, most = walk.state.bit_count() - walk.taken, self.puzzle.piece_count - best
        return saved / most if most > 0 else 0.0

    def ways(self, best: Solution) -> int:
        """The dynamic program again, keeping for each mask how many plans have its most pairs."""
        columns, total = ring.patterns(self.puzzle), 0
        for seam in ring.seams(columns):
            counts = [int(mask == seam) for mask in range(4)]
            after = ring.only(seam)
            for pattern in columns:
                self.budget.tick()
                before, after = after, ring.advance(after, pattern)
                counts = _counts_after(counts, before, pattern, after)
            if len(self.puzzle.cells) - after[seam] == best.cost:
                total += counts[seam]
        return total

    def improvement(self, moves: Sequence[Squad], best: Solution) -> str | None:
        chain = saving_chain(moves, list(best.moves))
        pairs = [f"{a}+{b}" for a, b in map(sorted, pairwise(chain))]
        if len(pairs) == 1:
            return f"cells {chain[0]} and {chain[1]} have a squad each, and one squad can take both"
        lone = f"cells {chain[0]} and {chain[-1]} have a squad each"
        return f"{lone}: split {in_prose(pairs[1::2])}, then pair {in_prose(pairs[::2])}, to save a squad"


def _plan(puzzle: Raid, taken: int) -> Listed:
    return Listed(ring.best_squads(puzzle, taken))


def _counts_after(counts: list[int], before: ring.Vector, pattern: int, after: ring.Vector) -> list[int]:
    """How many best plans leave a column with each mask, from how many enter it with each."""
    found = [0] * 4
    for leaving, most in enumerate(after):
        if most < 0:  # the mask cannot occur
            continue
        for entering in range(4):
            if before[entering] + ring.gain(pattern, entering, leaving) == most:
                found[leaving] += counts[entering]
    return found


def saving_chain(worse: Sequence[Squad], better: Sequence[Squad]) -> list[int]:
    """A shortest run of cells from one lone cell of `worse` to another, along the pairs of each plan in turn.

    This is an augmenting path, so by Berge's lemma there is one whenever `better` has fewer squads.
    """
    in_worse, in_better = _partners(worse), _partners(better)
    chains = []
    for cell in in_better.keys() - in_worse.keys():
        chain = [cell]
        for partners in cycle((in_better, in_worse)):
            if chain[-1] not in partners:
                break
            chain.append(partners[chain[-1]])
        if len(chain) % 2 == 0:  # it ends with a pair of the better plan, so at a lone cell of the worse
            chains.append(chain)
    return min(chains, key=lambda chain: (len(chain), chain))


def _partners(plan: Sequence[Squad]) -> dict[int, int]:
    """For each cell that shares a squad, the cell that it shares with."""
    pairs = [squad for squad in plan if len(squad) == 2]
    return {pair[0]: pair[1] for pair in pairs} | {pair[1]: pair[0] for pair in pairs}
