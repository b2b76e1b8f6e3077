"""The map of all positions: where each lies, and the axes."""

from collections import Counter
from math import ceil, floor

from fewest.model.puzzle import AnyPuzzle
from fewest.model.scene import Point, Scenes
from fewest.render.graph import Graph

_SIZE = 1000
_MOST_TICKS = 7


def map_data(graph: Graph, scenes: Scenes[AnyPuzzle]) -> dict[str, object]:
    """Points are scaled to a width or height of 1,000 with y downwards. A tick is [its number, its x or y]."""
    in_columns = _columns_by_depth(graph.depths)
    points = [scenes.locate(state) or default for state, default in zip(graph.states, in_columns, strict=True)]
    xs, ys = zip(*points, strict=True)
    left, top = min(xs), max(ys)
    scale = _SIZE / (max(max(xs) - left, top - min(ys)) or 1)
    step = ceil(_SIZE / scale / _MOST_TICKS)
    axes = scenes.map_axes and [
        [scenes.map_axes[0], [[x, round((x - left) * scale)] for x in range(0, floor(max(xs)) + 1, step)]],
        [scenes.map_axes[1], [[y, round((top - y) * scale)] for y in range(0, floor(top) + 1, step)]],
    ]
    return {"points": [(round((x - left) * scale, 1), round((top - y) * scale, 1)) for x, y in points], "axes": axes}


def _columns_by_depth(depths: list[int]) -> list[Point]:
    """The map for a family that has none of its own: a column for each depth, centred on one line."""
    column_sizes = Counter(depths)
    # The map is at most 0.6 times as tall as it is wide, and short columns are not stretched to fill that.
    spacing = 0.6 * len(column_sizes) / max(*column_sizes.values(), 4)
    placed = Counter[int]()
    points: list[Point] = []
    for depth in depths:
        placed[depth] += 1
        middle = (column_sizes[depth] + 1) / 2
        points.append((depth, (middle - placed[depth]) * spacing))
    return points
