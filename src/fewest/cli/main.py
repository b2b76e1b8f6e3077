"""The `fewest` command: runs the verb, and turns every failure into one message and an exit status."""

import gc
import os
import sys
from contextlib import suppress

from fewest.cli import stopping, streams
from fewest.model.errors import InputError, LimitReached
from fewest.model.guard import Guard, Overrun
from fewest.model.words import printable

_SECONDS_FOR_LAST_WORDS = 0.01  # and the time that a guard gives any work to wind down


def main() -> None:
    # Fewest does no linear algebra, and starting OpenBLAS's threads would take a tenth of a short run.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000)  # imports and searches make many objects and little garbage
    streams.prepare()
    stopping.interrupt_on_signals()
    status, message = _outcome()
    stopping.ignore_signals()
    if message:
        _last_words(message)
    gc.freeze()  # or Python spends a tenth of a short run collecting garbage as it exits
    sys.exit(status)


def _run() -> int:
    words = sys.argv[1:]
    # `fewest solve raid` may be the oracle in somebody's loop. With no option to parse it can do without Click, whose
    # import takes a third of such a run.
    if words[:1] == ["solve"] and words[1:] and not any(word.startswith("-") for word in words):
        from fewest.cli.solving import solve_without_options

        return solve_without_options(words[1], words[2:])
    from fewest.cli import group

    return group.run(words)


def _outcome() -> tuple[int, str]:
    """The exit status, and for a failure its message."""
    try:
        with stopping.limits:
            stopping.limits.enter_context(stopping.guard_for(sys.argv))
            status = _run()
            sys.stdout.flush()
        return status, ""
    except (InputError, streams.Unwritable) as error:
        return 2, str(error)
    except (LimitReached, Overrun) as limit:
        return 3, str(limit)
    except MemoryError:
        return 3, "memory ran out"
    except KeyboardInterrupt:
        return stopping.INTERRUPTED, "interrupted"
    except OSError as error:  # the machine's fault, such as a full disk
        return 2, printable(str(error))
    except BaseException as error:  # even `sys.exit(1)` in a user's code must not pass for a verdict
        return 2, _unexpected(error)


def _last_words(message: str) -> None:
    """Write what is still held, and then the message, without waiting long for a reader who has stalled."""
    with suppress(streams.Unwritable, LimitReached), Guard(_SECONDS_FOR_LAST_WORDS, None):
        sys.stdout.flush()
    streams.drop_the_rest()
    print(f"fewest: {message}", file=sys.stderr)


def _unexpected(error: BaseException) -> str:
    """A user's subclass of Puzzle is called directly, so its faults arrive here. Any other is Fewest's own."""
    import traceback

    from fewest.text import usercode

    if theirs := usercode.blamed_if_theirs(error):
        return str(theirs)
    traceback.print_exception(error)
    return "this is a fault in Fewest, and no verdict"
