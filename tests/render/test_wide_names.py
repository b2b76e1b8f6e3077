"""Pictures with names whose characters take two cells of a terminal, or none."""

import pytest

from fewest.model.scene import AFLOAT, Banks, Board, Figure, Piece, Piles
from fewest.render.ascii import draw

# Each name has a stand-in of plain letters that is just as wide.
NAMES = {"나무꾼": "AAAAAA", "호랑이와곰": "BBBBBBBBBB", "狼": "CC", "Zoe\u0308": "DDD", "당근 둘": "EEEEEEE", "x": "x"}


def banks(*sides):
    return lambda names: Banks(tuple(Figure(name, side, "") for name, side in zip(names, sides, strict=True)), 0, 2)


def piles(names):
    return Piles((tuple(names[:2]), (), tuple(names[2:])))


def board(names):
    pieces = [Piece(name, name, "") for name in names]
    return Board((tuple(pieces[:3]), (None, *pieces[4:])), numbered=True)


@pytest.mark.parametrize(
    "scene", [banks(0, 0, 0, 0, 0, 0), banks(1, 0, 1, 0, 1, 0), banks(AFLOAT, AFLOAT, 0, 1, 1, 1), piles, board]
)
def test_a_picture_is_laid_out_by_cells(scene):
    picture = "\n".join(draw(scene(list(NAMES))))
    for name, stand_in in NAMES.items():
        picture = picture.replace(name, stand_in)
    assert picture == "\n".join(draw(scene(list(NAMES.values()))))
