"""`fewest generate`."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import click

from fewest.cli import options, output, stopping
from fewest.cli.named import Named
from fewest.cli.verb import Input, PuzzleVerb, running_inputs
from fewest.families.family import Family
from fewest.families.parameter import Parameter
from fewest.loading.puzzles import family_in_file
from fewest.model.errors import InputError
from fewest.model.words import counted
from fewest.text.files import label, numbered_lines
from fewest.text.writing import refuse_overwriting


class _Generate(PuzzleVerb):
    """Its options are what a family is drawn by, and their defaults are the family's ranges."""

    def family_options(self, family: Family) -> list[Parameter]:
        known = {parameter.name: parameter for parameter in family.parameters}
        options = [known.get(name, Parameter(name)) for name in family.parts.tasks(family).options()]
        return [one._replace(default=_range_text(family.ranges.get(one.name, [one.default]))) for one in options]

    def family_usage(self, family: Family) -> str:
        if not family.ranges:
            return ""
        return " ".join([family.name, *(f"[{one.option}]" for one in self.family_options(family))])


def _range_text(values: Sequence[Any]) -> Any:
    if isinstance(values, range) and values.step == 1:
        return f"{values[0]}..{values[-1]}"
    return values[0] if len(values) == 1 else values


@click.command("generate", cls=_Generate)
@click.argument("name", metavar="PUZZLE", shell_complete=options.completing(options.puzzle_names))
@click.option("--count", type=int, help="How many different tasks.  [default: 10]")
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed gives the same bytes.")
@click.option("--best", metavar="LOW..HIGH", help="Keep only tasks with such an optimal cost.")
@click.option("--impossible", type=float, default=0, metavar="SHARE", help="The share of impossible tasks, 0 to 1.")
@click.option("--greedy-fails", is_flag=True, help="Keep only tasks on which every hand method fails.")
@click.option("--exclude", type=Input(), multiple=True, help="Leave out the tasks in this file.")
@click.option("--classic", is_flag=True, help="Give the classic instance of each size, in order, and draw nothing.")
@click.option("--repeat", type=int, default=1, show_default=True, help="Give each task this many times.")
@click.option(
    "--roster", type=Input(), metavar="FILE", help="Give each student in this file a task of like difficulty."
)
@click.option("--handouts", type=click.Path(file_okay=False), metavar="DIR", help="Write each student's page here.")
@options.family_option
@options.scale_options
@options.limit_options(search_seconds=60, scope="finding each task")
@options.json_option
def command(
    named: Named,
    count: int | None,
    seed: int,
    best: str | None,
    impossible: float,
    greedy_fails: bool,
    exclude: tuple[str, ...],
    classic: bool,
    repeat: int,
    roster: str | None,
    handouts: str | None,
    family_files: tuple[str, ...],
    jobs: int,
    scheduler: str | None,
    timeout: float,
    max_memory: float | None,
    as_json: bool,
) -> None:
    """Write tasks with proved optima, as JSON Lines. Each parameter is a value or a range.

    \b
      fewest generate hanoi --count 100 --seed 1 --discs 3..8
      fewest generate couples --count 20 --impossible 0.2
      fewest generate checkers --classic --red 1..8 --repeat 25
      fewest generate hanoi --discs 4 --roster class.csv --handouts handouts > tasks.jsonl
    """
    from fewest.evaluation.generate import generate

    if handouts is not None and roster is None:
        raise InputError("--handouts needs --roster, the file that names the students")
    if roster is not None and (count is not None or impossible or classic or repeat != 1):
        raise InputError(
            "--roster gives each student one task of like difficulty, "
            "so it takes no --count, --impossible, --classic or --repeat"
        )
    for path in family_files:
        family_in_file(path)
    values = named.values({**named.options, **({} if best is None else {"best": best})}, ranges=True)
    values |= {"impossible": impossible, "greedy_fails": greedy_fails, "exclude": exclude and _excluded(exclude)}
    values |= {"classic": classic, "repeat": repeat, "timeout": timeout, "max_memory": max_memory}
    if roster is not None:  # a class may draw twice
        values["exclude"] = list(values["exclude"])
    draw = partial(generate, named.family, seed=seed, jobs=jobs, scheduler=scheduler, **values)
    if roster is not None:
        stopping.lift_limits()
        _for_a_class(roster, handouts, draw, any_band=best is not None)
        return
    tasks = draw(count=count)
    stopping.lift_limits()
    for task in output.while_read(output.with_progress(tasks, "generating", count and count * repeat)):
        output.print_json(task)


def _for_a_class(roster: str, folder: str | None, draw: Callable[[int], Iterator[Any]], *, any_band: bool) -> None:
    from fewest.evaluation.classroom.assigning import assign
    from fewest.evaluation.classroom.handouts import handout_path, write_handouts
    from fewest.evaluation.classroom.roster import read_roster

    students = read_roster(roster)
    tasks = assign(students, draw, any_band=any_band)
    if folder is not None:
        inputs = running_inputs()
        for student in students:
            refuse_overwriting([handout_path(folder, student)], inputs)
        write_handouts(folder, tasks)
    for task in tasks:
        output.print_json(task)
    low, high = min(task["best"] for task in tasks), max(task["best"] for task in tasks)
    band = f"an optimum of {low:,}" if low == high else f"optima from {low:,} to {high:,}"
    output.note(f"tasks for {counted(len(tasks), 'student')}, with {band}")


def _excluded(paths: tuple[str, ...]) -> Iterator[Any]:
    from fewest.text import jsontext

    for path in paths:
        for number, line in numbered_lines(path):
            try:
                yield jsontext.loads(line)
            except InputError as error:
                raise InputError(f"{label(path)}, line {number}: {error}") from None
