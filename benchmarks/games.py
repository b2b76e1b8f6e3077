"""Games a move at a time, beside TextArena's Tower of Hanoi. Only Fewest gives the distance after each step."""

from time import perf_counter

from measure import Row, Timing

import fewest

ROUNDS = 3


def _ours(discs, moves, episodes):
    game = fewest.Game(fewest.Hanoi(discs))
    began = perf_counter()
    for _ in range(episodes):
        game.reset()
        for move in moves:
            step = game.step(move)
    seconds = perf_counter() - began
    assert step.done and step.left == 0
    return Timing(seconds)


def _theirs(discs, moves, episodes):
    """The bare environment, without the wrappers that join its observations into text."""
    from textarena.envs.TowerOfHanoi.env import TowerOfHanoiEnv

    game = TowerOfHanoiEnv(discs, max_turns=2 * len(moves))
    began = perf_counter()
    for _ in range(episodes):
        game.reset(num_players=1)
        for move in moves:
            game.get_observation()
            done, _ = game.step(move)
    seconds = perf_counter() - began
    assert done and game.state.rewards == {0: 1}
    return Timing(seconds)


def games():
    """Many episodes of one puzzle, as in training, and one episode, in which every position is new."""
    for discs, episodes, goal in ((5, 500, "≤ 1"), (8, 500, ""), (10, 1, ""), (13, 1, "")):
        moves = [f"[{' ABC'[a]} {' ABC'[b]}]" for _, a, b in fewest.solve(fewest.Hanoi(discs)).moves]
        rounds = [(_ours(discs, moves, episodes), _theirs(discs, moves, episodes)) for _ in range(ROUNDS)]
        ours, theirs = map(min, zip(*rounds, strict=True))
        job = f"`Game.step`, {discs} discs, {episodes} × {len(moves):,} steps"
        yield Row(job, ours, "TextArena, with no distance", theirs, goal)
