"""As `eight.py`, but on 2 by 5 cells, which have ten times the positions. The start is 55 moves from the goal."""

from collections import deque

start = (0, 5, 3, 2, 1, 9, 4, 8, 7, 6)
GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 9, 0)


def moves(state):
    gap = state.index(0)
    row, column = divmod(gap, 5)
    for name, down, right in (("up", -1, 0), ("down", 1, 0), ("left", 0, -1), ("right", 0, 1)):
        if 0 <= row + down < 2 and 0 <= column + right < 5:
            cells = list(state)
            other = gap + 5 * down + right
            cells[gap], cells[other] = cells[other], 0
            yield name, tuple(cells)


def is_goal(state):
    return state == GOAL


if __name__ == "__main__":
    distance, queue = {start: 0}, deque([start])
    while not is_goal(state := queue.popleft()):
        for _, after in moves(state):
            if after not in distance:
                distance[after] = distance[state] + 1
                queue.append(after)
    print(distance[state])
