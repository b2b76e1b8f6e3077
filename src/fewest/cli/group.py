"""The verbs as a Click group, which imports a verb only when it is named."""

import os
from contextlib import suppress
from importlib import import_module

import click

from fewest.model.errors import InputError
from fewest.model.words import quoted, suggestion

# What each verb does is said here, so that `--help` need import none of them.
VERBS = {
    "solve": "Find a shortest solution, or show that there is none.",
    "check": "Judge an answer, and point at the move where it went wrong.",
    "verify": "Check certificates from the rules alone.",
    "refute": "Find the smallest input that breaks a program or a hand method.",
    "describe": "Guess a description of a problem's input from its samples.",
    "inputs": "Make inputs from a problem's description, or validate one.",
    "show": "Watch a solution in the terminal, or write a page or a picture.",
    "play": "Play a puzzle, with hints.",
    "sequence": "Tabulate the counts over a range, and look for a formula.",
    "learn": "Find a rule table that solves a puzzle, or a range of them.",
    "survey": "Run a method over ranges, and draw where it holds.",
    "generate": "Write tasks with proved optima, as JSON Lines.",
    "grade": "Grade responses, given as JSON Lines or CSV.",
    "list": "List the puzzles, hand methods and judge formats.",
}


class _Verbs(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(VERBS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(VERBS.items()))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in VERBS:
            command: click.Command = import_module(f"fewest.cli.{cmd_name}").command
            command.short_help = VERBS[cmd_name]  # which a shell shows as it completes
            return command
        if ctx.resilient_parsing:
            return None
        raise InputError(f"there is no verb {quoted(cmd_name)}: {suggestion(cmd_name, VERBS)}")


@click.group(cls=_Verbs, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="fewest", message="fewest %(version)s")
def cli() -> None:
    """Find the fewest moves, crossings or squads, prove it, and see where an answer goes wrong.

    \b
      fewest solve river 3 3
      fewest refute raid mine.cpp
      fewest generate hanoi --count 100 --seed 1

    Exit status: 0 an answer, 1 a verdict against, 2 bad input, 3 a limit ended the work.
    """


def run(words: list[str]) -> int:
    if instruction := os.environ.get("_FEWEST_COMPLETE"):
        from click.shell_completion import shell_complete

        return shell_complete(cli, {}, "fewest", "_FEWEST_COMPLETE", instruction)
    try:
        with cli.make_context("fewest", words, terminal_width=_help_width()) as context:
            return cli.invoke(context) or 0
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.ClickException as error:
        error.show()
        return 2


def _help_width() -> int:
    """Click would find this through `shutil`, whose import takes a twentieth of the run."""
    columns = 80
    with suppress(OSError):  # no terminal
        columns = os.get_terminal_size().columns or columns
    return max(min(columns, 100) - 2, 50)
