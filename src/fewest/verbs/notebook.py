"""Puzzles and solutions as pictures in Jupyter."""

from fewest.model.errors import InputError, LimitReached
from fewest.model.puzzle import Puzzle
from fewest.model.results import Solution
from fewest.render import still, story
from fewest.verbs import stories


def picture(thing: object) -> str | None:
    """None, which makes Jupyter fall back on text, for what is too large to draw."""
    try:
        if isinstance(thing, Solution):
            return still.of_story(stories.of_solution(thing))
        assert isinstance(thing, Puzzle)
        story.check_size(thing)
        return still.sheet(thing.title, [still.Panel("Start", story.scenes_for(thing).scene(thing.initial))])
    except (InputError, LimitReached):
        return None
