"""`fewest solve`."""

from typing import Any

import click

from fewest.cli import options
from fewest.cli.named import Named
from fewest.cli.solving import solve_named
from fewest.cli.verb import Output, PuzzleVerb


@click.command("solve", cls=PuzzleVerb)
@options.puzzle_arguments
@click.option("--count", is_flag=True, help="Print only the cost.")
@click.option("--plan", is_flag=True, help="raid: also print the squads.")
@click.option("--states", is_flag=True, help="Print the positions in place of the moves.")
@click.option("--nth", metavar="K", help="Print only move K, from 1.")
@click.option("--ways", is_flag=True, help="Print the number of shortest solutions.")
@click.option("--all", "every", is_flag=True, help="Print every shortest solution.")
@options.strategy_option
@click.option(
    "--method",
    type=click.Choice(["auto", "search", "bfs", "dfs", "iddfs", "astar"]),
    default="auto",
    help="search: ignore formulas. The last four are the textbook's searches, and count their nodes.",
)
@click.option("--trace", is_flag=True, help="Show the method: a recursion, a table, a strategy's choices or a search.")
@click.option("--explain", is_flag=True, help="Add the solution's structure, and why nothing is shorter.")
@click.option("--proof", type=Output(), help="Write a certificate for `fewest verify`, a line a case.")
@options.limit_options()
@options.json_option
def command(named: Named, **given: Any) -> int:
    """Find a shortest solution, or show that there is none. PUZZLE may also be a judge's format.

    \b
      fewest solve river 3 3
      fewest solve hanoi 20 --pegs 4 --count
      fewest solve raid cases.txt --plan
    """
    return solve_named(named, **given)
