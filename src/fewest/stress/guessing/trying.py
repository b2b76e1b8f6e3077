"""Holding a draft to what a description must do: parse, accept every sample, and give inputs."""

import random
from collections.abc import Sequence
from itertools import islice
from time import process_time
from typing import NamedTuple

from fewest.model.errors import InputError
from fewest.stress.descriptions.checking import validate
from fewest.stress.descriptions.parsing import parse
from fewest.stress.descriptions.syntax import Invalid
from fewest.stress.guessing.drafting import Draft
from fewest.stress.making.inputs import varied

ENOUGH_INPUTS = 25
_TRIES = 150
_SECONDS = 2.0  # for a draft whose rules are hard to meet


class Tried(NamedTuple):
    """A description that works, and some distinct inputs that it gave."""

    text: str
    inputs: list[str]


def tried(draft: Draft, samples: Sequence[str]) -> Tried | None:
    """The draft without the rules that stop it from working, or None if it fails even without any."""
    while True:
        try:
            return Tried(draft.text, _inputs(draft.text, samples))
        except (Invalid, InputError) as error:
            if not draft.rules:
                return None
            blamed = next((rule for rule in draft.rules if rule in str(error)), draft.rules[-1])
            draft = draft._replace(rules=tuple(rule for rule in draft.rules if rule != blamed))


def _inputs(text: str, samples: Sequence[str]) -> list[str]:
    description = parse(text)
    for sample in samples:
        validate(description, sample)
    inputs: dict[str, None] = {}
    began = process_time()

    def is_late() -> bool:
        return process_time() - began > _SECONDS

    for one in islice(varied(description, random.Random(0), is_late), _TRIES):
        inputs[one] = None
        if len(inputs) >= ENOUGH_INPUTS or sum(map(len, inputs)) > 200_000 or is_late():
            break
    return list(inputs)
