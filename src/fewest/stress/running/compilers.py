"""Calls compilers, and can stop them from another thread."""

import os
import shutil
import signal
import subprocess
import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path

from fewest.model.errors import InputError
from fewest.stress.running.environment import judges_environment
from fewest.text.encoding import decoded

_COMPILE_SECONDS = 120
_TELL_THEIR_VERSION = ("gcc", "g++", "rustc")  # quickly, and their file may be only a stand-in for the real one
_SETTINGS = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "CLASSPATH", "JAVA_HOME", "GOFLAGS")


class Compilers:
    """Works for the source file called `name`."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._running: set[subprocess.Popen[bytes]] = set()
        self._lock, self._stopped = threading.Lock(), False

    def identity(self, tool: str) -> tuple[object, ...]:
        """Something that changes when the tool does."""
        path = shutil.which(tool)
        if path is None:
            raise InputError(f"{self._name} needs {tool}, which is not installed; or give a command with --run")
        file = os.stat(path)
        version = self.call([tool, "--version"], None)[1] if tool in _TELL_THEIR_VERSION else ""
        return os.path.realpath(path), file.st_size, file.st_mtime, version, *map(os.environ.get, _SETTINGS)

    def call(
        self, command: Sequence[str], folder: Path | None, settings: Mapping[str, str] | None = None
    ) -> tuple[bool, str]:
        """Whether it succeeded, and what it printed. Raises CancelledError after `stop`."""
        tool = shutil.which(command[0]) or command[0]  # by its bare name, Windows does not find kotlinc.bat
        with self._lock:
            if self._stopped:
                raise CancelledError
            process = subprocess.Popen(
                [os.path.abspath(tool), *command[1:]],
                cwd=folder,
                env={**judges_environment(), **(settings or {})},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
            self._running.add(process)
        with process:
            try:
                printed, _ = process.communicate(timeout=_COMPILE_SECONDS)
            except subprocess.TimeoutExpired:
                raise InputError(f"{self._name} did not compile within {_COMPILE_SECONDS} s") from None
            finally:
                with self._lock:
                    self._running.remove(process)
                    _end(process)
        if self._stopped:
            raise CancelledError
        return process.returncode == 0, decoded(printed)

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            for process in self._running:
                _end(process)


def _end(process: "subprocess.Popen[bytes]") -> None:
    """With SIGTERM, a compiler removes its temporary files."""
    if process.returncode is None:
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGTERM) if hasattr(os, "killpg") else process.terminate()
