"""A description guessed from sample inputs, with the help of a program that is right."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from fewest.model.errors import InputError
from fewest.stress.guessing.columns import Column, read_all, read_columns
from fewest.stress.guessing.drafting import draft
from fewest.stress.guessing.fitting import RUN, Lines, Misfit, Place, Reader, to_lines
from fewest.stress.guessing.probing import Probe, Reference
from fewest.stress.guessing.ranges import Room
from fewest.stress.guessing.search import Candidate, search
from fewest.stress.guessing.shapes import Item, Layout, Loop, Row
from fewest.stress.guessing.trying import ENOUGH_INPUTS, Tried, tried

_SEARCHED_SAMPLES = 12
_PROBED_INPUTS = 6  # for each layout
_COST_OF_DOUBT = 8.0  # on the scale of a layout's own cost, where a line costs about 1.5
_USUAL = Room()
_NARROWER = (Room(least_size=None), Room(least_size=None, most_size=0))
_STRETCHES = (1, 2, 3, 5, 10, 16, 24, 32)


class Guess(NamedTuple):
    """`text` is a description. If `fits` is False, no layout read every sample and it is only the best draft."""

    text: str
    fits: bool


class _Fit(NamedTuple):
    layout: Layout
    columns: list[Column]
    tried: Tried


def guess(samples: Sequence[str], reference: Reference | None = None) -> Guess:
    """`reference` gives its output for an input, or None if it crashes or runs too long."""
    samples = sorted({sample for sample in samples if sample.strip()}, key=lambda sample: (len(sample), sample))
    if not samples:
        raise InputError("a description cannot be guessed without a sample input that holds something")
    lines = [to_lines(sample) for sample in samples]
    found = search(lines[:: -(-len(lines) // _SEARCHED_SAMPLES)])
    probe = Probe(reference, samples) if reference else None
    if probe and not probe.works:
        probe = None
    fit = _most_credible(found.candidates, lines, samples, probe)
    if fit is None:
        return Guess(_best_draft(found.draft, lines), False)
    return Guess(_with_room(fit, samples, probe).text, True)


def _fit(layout: Layout, lines: Sequence[Lines], samples: Sequence[str]) -> _Fit | None:
    try:
        columns = read_all(layout, lines)
    except Misfit:
        return None
    working = tried(draft(layout, columns, _USUAL), samples)
    return _Fit(layout, columns, working) if working else None


def _most_credible(
    candidates: Sequence[Candidate], lines: Sequence[Lines], samples: Sequence[str], probe: Probe | None
) -> _Fit | None:
    """The layout whose cost is least, once the reference's doubt is added to it."""
    if probe and probe.reads_on:
        candidates = [Candidate(cost - _runs_to_the_end(layout), layout) for cost, layout in candidates]
    best, least = None, float("inf")
    for cost, layout in sorted(candidates, key=lambda candidate: candidate.cost):
        if best and (cost >= least or probe is None or probe.is_spent):
            break
        if fit := _fit(layout, lines, samples):
            inputs = sorted(fit.tried.inputs[: 2 * _PROBED_INPUTS], key=len)[-_PROBED_INPUTS:]
            doubted = cost + (_COST_OF_DOUBT * probe.doubt(inputs) if probe else 0)
            if doubted < least:
                best, least = fit, doubted
    return best


def _runs_to_the_end(layout: Layout) -> bool:
    return isinstance(layout[-1], Loop) and not layout[-1].times and not layout[-1].closing


def _with_room(fit: _Fit, samples: Sequence[str], probe: Probe | None) -> Tried:
    """Narrower where the reference fails on what lies beyond the samples, and wider where there are few inputs."""
    room, best = _USUAL, fit.tried
    failures = _failures(best, probe)
    for narrower in _NARROWER:
        other = tried(draft(fit.layout, fit.columns, narrower), samples) if failures else None
        if other and probe and not probe.is_spent and (fewer := _failures(other, probe)) < 0.6 * failures:
            room, best, failures = narrower, other, fewer
    for stretch in _STRETCHES:
        if len(best.inputs) >= ENOUGH_INPUTS or sum(map(len, best.inputs)) > 100_000:
            break
        stretched = draft(fit.layout, fit.columns, room._replace(stretch=stretch))
        wider = None if stretched.text == best.text else tried(stretched, samples)
        if wider and len(wider.inputs) > len(best.inputs):
            if _failures(wider, probe) > failures + 0.1:
                break
            best = wider
    return best


def _failures(description: Tried, probe: Probe | None) -> float:
    """The share of its inputs on which the reference fails."""
    failed = [probe.fails(text) for text in description.inputs if probe and not probe.is_spent]
    return sum(failed) / len(failed) if failed else 0.0


def _best_draft(layout: Layout, samples: Sequence[Lines]) -> str:
    """A description of as much of the samples as could be read, or else of the first line of one."""
    if not layout:
        layout, samples = (Row(tuple(Item(slot) for slot in range(min(len(samples[0][0]), 8)))),), samples[:1]
        samples = [[samples[0][0][:8]]]
    reader = Reader()
    for number, lines in enumerate(samples):
        with suppress(Misfit):
            Reader().read(layout, Place(lines, 0, {}))
            reader.read(layout, Place(lines, 0, {RUN: -number - 1}))
    columns = read_columns(layout, reader)
    if not columns or not all(column.values for column in columns):
        return _best_draft(layout[:-1], samples)
    return draft(layout, columns, _USUAL)._replace(rules=()).text
