"""The environment that a judge would give a program."""

import os
import re

# Settings that change how a program behaves or how fast it is. The rest stays, since tools need it to find their parts.
_PERSONAL = re.compile(
    r"""PYTHON(?!PATH$|HOME$|USERBASE$).* | PYPY.* | _?(JDK_)?JAVA_(TOOL_)?OPTIONS | NODE_(OPTIONS|DEBUG)
    | GO(GC|DEBUG|MEMLIMIT|TRACEBACK) | RUST_(BACKTRACE|MIN_STACK) | \w+SAN_OPTIONS | MALLOC_.* | GLIBC_TUNABLES
    | _STDBUF_. | FORCE_COLOR | LANG(UAGE)? | LC_.* | LOCAL | DEBUG""",
    re.VERBOSE,
)
# Windows ignores LANG, so Python is told of UTF-8 in its own way too.
_JUDGES = {"ONLINE_JUDGE": "1", "LANG": "C.UTF-8", "PYTHONUTF8": "1", "PYTHONDONTWRITEBYTECODE": "1"}


def judges_environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not _PERSONAL.fullmatch(name)} | _JUDGES


def search_path(*folders: str | None) -> str:
    return os.pathsep.join(filter(None, folders))
