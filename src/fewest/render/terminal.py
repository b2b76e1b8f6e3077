"""The simulator: a story played in a terminal."""

import os

from rich.console import Console
from rich.text import Text

from fewest.render.ascii import frame_text
from fewest.render.keys import Key, keyboard
from fewest.render.story import Story

_KEY_HELP = "space: play or pause   arrows: step   q: quit"
_STYLES = {
    r"~+": "blue",  # water
    r"=+[0-9]+=+|\[[0-9 ]+\]": "bold cyan",  # a disc, or a cell that is taken
    r"\\__/": "yellow",  # the boat
    r"(?m)^!! .*|\*+[^*\n]+\*+": "bold red",  # what goes wrong, and the pieces at fault
}


class _Player:
    """Which frame of a story is showing, and whether the next one follows by itself."""

    def __init__(self, story: Story) -> None:
        self.story = story
        self.index = 0
        self.last = len(story.frames) - 1
        self.playing = False

    @property
    def at_end(self) -> bool:
        return self.index == self.last

    @property
    def status(self) -> str:
        if self.at_end:
            return self.story.ending
        return "Playing." if self.playing else "Paused."

    def advance(self) -> None:
        """Plays one step, and pauses at a fault that later steps would otherwise hide."""
        self.index += 1
        self.playing = self.at_end or not self.story.frames[self.index].fault

    def press(self, key: Key) -> None:
        if key is Key.SPACE:
            self.playing = not self.playing
        elif key is Key.LEFT:
            self.index, self.playing = max(self.index - 1, 0), False
        elif key is Key.RIGHT:
            self.index, self.playing = min(self.index + 1, self.last), False


def run(story: Story, delay: float) -> None:
    """Waits for a key, then shows a step every `delay` seconds until the story ends or the viewer quits."""
    # Left to itself, Rich would keep bold and dim under NO_COLOR.
    console = Console(color_system=None if os.environ.get("NO_COLOR") else "auto", highlight=False)
    player = _Player(story)
    with keyboard() as wait_for_key, console.screen() as screen:
        screen.update(_view(story, 0, "Press a key to start."))
        key = wait_for_key(None)
        if key in (Key.SPACE, Key.OTHER):
            key = None  # start with the first step at once, as if its delay were over
        while key is not Key.QUIT:
            if key is not None:
                player.press(key)
            elif player.at_end:
                break
            else:
                player.advance()
            screen.update(_view(story, player.index, player.status))
            key = wait_for_key(delay if player.playing else None)
    # The screen is gone, so leave the last step behind.
    status = story.ending if player.at_end else "Stopped."
    console.print(_view(story, player.index, status, key_help=False), soft_wrap=True)


def _view(story: Story, index: int, status: str, *, key_help: bool = True) -> Text:
    heading, *picture = frame_text(story, index)
    drawing = Text("\n".join(picture))
    for pattern, style in _STYLES.items():
        drawing.highlight_regex(pattern, style)
    paragraphs = [Text(story.puzzle.title), Text(heading, "bold"), drawing, Text(status)]
    if key_help:
        paragraphs.append(Text(_KEY_HELP, "dim"))
    return Text("\n\n").join(paragraphs)
