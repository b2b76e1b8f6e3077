"""Counting and listing all shortest solutions."""

from collections import deque
from collections.abc import Hashable, Iterator
from typing import Any

from fewest.model.budget import Budget
from fewest.model.moves import Listed, Moves
from fewest.model.puzzle import AnyPuzzle
from fewest.search.plain import Exploration, Steps


class ShortestPaths(Exploration):
    """Searches up to the cost `best`, keeping every cheapest way into each position. `count` is the total."""

    def __init__(self, puzzle: AnyPuzzle, best: int, budget: Budget, steps: Steps | None = None) -> None:
        super().__init__(puzzle, puzzle.initial, budget, steps)
        self._ways = {puzzle.key(puzzle.initial): 1}
        self._before: dict[Hashable, list[Hashable]] = {}
        self._goals = []
        expanded: deque[tuple[int, Hashable]] = deque()
        for cost, key, state in self:
            if cost > best:
                break
            while expanded and expanded[0][0] < cost:  # those counts have been passed on, and may be huge
                del self._ways[expanded.popleft()[1]]
            expanded.append((cost, key))
            if cost == best and puzzle.is_goal(state):
                self._goals.append(key)
        self.count = sum(self._ways[key] for key in self._goals)

    def arrive(self, before: Hashable, key: Hashable, copies: int, first: bool) -> None:
        if first:
            self._ways[key], self._before[key] = 0, []
        self._ways[key] += self._ways[before] * copies
        self._before[key].append(before)

    def listing(self) -> Iterator[Moves]:
        """Every shortest solution, one at a time. No branch that is tried is a dead end."""
        puzzle = self.puzzle
        useful, unvisited = set(self._goals), list(self._goals)
        while unvisited:
            fresh = set(self._before.get(unvisited.pop(), ())) - useful
            useful |= fresh
            unvisited += fresh

        def onward(state: Any) -> Iterator[tuple[Any, Any]]:
            spent = self.reached[puzzle.key(state)][0]
            for move, after, cost, _ in puzzle.steps(state):
                key = puzzle.key(after)
                if key in useful and self.reached[key][0] == spent + cost:
                    yield from ((same, puzzle.apply(state, same)) for same in puzzle.renamings(state, move))

        path: list[Any] = []
        stack: list[Iterator[tuple[Any, Any]]] = [iter([(None, puzzle.initial)])]
        while stack:
            step = next(stack[-1], None)
            del path[len(stack) - 1 :]
            if step is None:
                stack.pop()
                continue
            path.append(step[0])
            if puzzle.is_goal(step[1]):
                yield Listed(path[1:])
            else:
                stack.append(onward(step[1]))
