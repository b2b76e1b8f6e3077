"""A page's pictures, as short lists of numbers."""

from fewest.model.scene import Scene
from fewest.render.layouts import lay_out
from fewest.render.shapes import TALL, WIDE, Picture, Shape


class Gallery:
    """Numbers each piece of markup and each placed shape. A shape has a place in a wide room and in a tall one."""

    def __init__(self) -> None:
        self.markup: dict[str, int] = {}
        self._shapes: dict[tuple[Shape, Shape], int] = {}
        self._pictures: dict[Scene, list[int]] = {}
        self._rooms: list[Picture] = []

    def add(self, scene: Scene) -> list[int]:
        """The numbers of the scene's shapes, from back to front."""
        if (numbers := self._pictures.get(scene)) is None:
            wide, tall = lay_out(scene, WIDE), lay_out(scene, TALL)
            self._rooms = [
                _with_room_for(*pair) for pair in zip((wide, tall), self._rooms or (wide, tall), strict=True)
            ]
            pairs = zip(wide.shapes, tall.shapes, strict=True)
            numbers = self._pictures[scene] = [self._shapes.setdefault(pair, len(self._shapes)) for pair in pairs]
        return numbers

    def changes(self, before: Scene, after: Scene) -> tuple[int, ...]:
        """The shapes of `after` that are new, or have moved."""
        old, new = self.add(before), self.add(after)
        return () if old is new else tuple(sorted(set(new).difference(old)))

    def to_json(self) -> dict[str, object]:
        """Complete only once every picture has been added."""
        shapes = [
            [wide.name, wide.touch, wide.label, [self._spot(wide), self._spot(tall)]] for wide, tall in self._shapes
        ]
        rooms = [
            {"width": round(room.width), "height": round(room.height), "lane": room.lane, "seats": room.seats}
            for room in self._rooms
        ]
        return {"shapes": shapes, "markup": list(self.markup), "rooms": rooms}

    def _spot(self, shape: Shape) -> tuple[int, float, float]:
        return self.markup.setdefault(shape.markup, len(self.markup)), round(shape.x, 1), round(shape.y, 1)


def _with_room_for(picture: Picture, other: Picture) -> Picture:
    if picture.width >= other.width and picture.height >= other.height:
        return picture
    return other._replace(width=max(picture.width, other.width), height=max(picture.height, other.height))
