"""Calls compilers, and ends them when their work is no longer wanted."""

import os
import shutil
import signal
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from time import monotonic

from fewest.model.errors import InputError
from fewest.stress.running.environment import judges_environment
from fewest.stress.running.threads import LOOK_SECONDS, give_up_if_stopped
from fewest.text.encoding import decoded

_COMPILE_SECONDS = 120
_TELL_THEIR_VERSION = ("gcc", "g++", "rustc")  # quickly, and their file may be only a stand-in for the real one
_SETTINGS = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "CLASSPATH", "JAVA_HOME", "GOFLAGS")


class Compilers:
    """Works for the source file called `name`."""

    def __init__(self, name: str) -> None:
        self._name = name

    def identity(self, tool: str) -> tuple[object, ...]:
        """Something that changes when the tool does."""
        path = shutil.which(tool)
        if path is None:
            raise InputError(f"{self._name} needs {tool}, which is not installed")
        file = os.stat(path)
        version = self.call([tool, "--version"], None)[1] if tool in _TELL_THEIR_VERSION else ""
        return os.path.realpath(path), file.st_size, file.st_mtime, version, *map(os.environ.get, _SETTINGS)

    def call(
        self, command: Sequence[str], folder: Path | None, settings: Mapping[str, str] | None = None
    ) -> tuple[bool, str]:
        """Whether it succeeded, and what it printed."""
        give_up_if_stopped()
        tool = shutil.which(command[0]) or command[0]  # by its bare name, Windows does not find kotlinc.bat
        with subprocess.Popen(
            [os.path.abspath(tool), *command[1:]],
            cwd=folder,
            env={**judges_environment(), **(settings or {})},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        ) as process:
            try:
                printed = self._printed(process)
            finally:
                _end(process)
        return process.returncode == 0, decoded(printed)

    def _printed(self, process: "subprocess.Popen[bytes]") -> bytes:
        deadline = monotonic() + _COMPILE_SECONDS
        while monotonic() < deadline:
            with suppress(subprocess.TimeoutExpired):
                return process.communicate(timeout=LOOK_SECONDS)[0]
            give_up_if_stopped()
        raise InputError(f"{self._name} did not compile within {_COMPILE_SECONDS} s")


def _end(process: "subprocess.Popen[bytes]") -> None:
    """With SIGTERM, a compiler removes its temporary files."""
    if process.returncode is None:
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGTERM) if hasattr(os, "killpg") else process.terminate()
