"""Mutates good inputs for each parser. Only a result or InputError may come of it, and it must come soon.

The tests run a little of this. For longer, on Linux:  python tests/fuzzing.py SECONDS_PER_PARSER [SEED [PARSER...]]
That run goes on after a fault, and keeps the input that showed it.
"""

import io
import signal
import sys
import tempfile
import time
import traceback
from contextlib import redirect_stderr, suppress
from random import Random

from fuzz.parsers import PARSERS

import fewest

MOST_SECONDS, MOST_BYTES = 8, 2**31  # for one input of a long run


def inputs_for(parser, seed):
    """Endless inputs, each with the seed for the choices that its parser makes."""
    rng, samples = Random(seed), parser.samples()
    while True:
        yield parser.mutate(rng, samples), rng.randrange(1000)


def try_one(parser, data, seed):
    try:
        with suppress(fewest.InputError), redirect_stderr(io.StringIO()):
            parser.parse(data, Random(seed))
    except Exception as error:
        error.add_note(f"with the seed {seed}, the input was {data[:600]!r}")
        raise


class TooSlow(BaseException):
    """No `except Exception` in a parser can hide it."""


def too_slow(*_):
    raise TooSlow


def long_run(name, seconds, seed):
    """Prints the first fault at each place in the code. Returns how many places there were."""
    end, seen = time.process_time() + seconds, set()
    for tried, (data, choices) in enumerate(inputs_for(PARSERS[name], seed), 1):
        try:
            signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)  # processor time, so that a busy machine is no fault
            try_one(PARSERS[name], data, choices)
            signal.setitimer(signal.ITIMER_PROF, 0)
        except (Exception, TooSlow) as error:
            signal.setitimer(signal.ITIMER_PROF, 0)
            frame = traceback.extract_tb(error.__traceback__)[-1]
            if (place := (type(error), frame.filename, frame.lineno)) not in seen:
                seen.add(place)
                with tempfile.NamedTemporaryFile(prefix="fewest-fault-", delete=False) as file:
                    file.write(data)
                print(f"{name}: a fault with {file.name} and the seed {choices}")
                traceback.print_exception(error, limit=-6, file=sys.stdout)
                sys.stdout.flush()
        if time.process_time() > end:
            print(f"{name}: {tried:,} inputs in {seconds:g} s, {len(seen)} faults", flush=True)
            break
    return len(seen)


if __name__ == "__main__":
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    signal.signal(signal.SIGPROF, too_slow)
    faults = [long_run(name, float(sys.argv[1]), "".join(sys.argv[2:3])) for name in sys.argv[3:] or PARSERS]
    sys.exit(any(faults))
