"""The style sheets and the script that are copied into pictures and pages, so that each is a single file."""

import re
from functools import cache
from importlib.resources import files

_IMPORT = re.compile(r'^import [^;]* from "\./(\w+\.js)";\n', re.MULTILINE)


def resource(name: str) -> str:
    return files("fewest.render").joinpath(name).read_text(encoding="utf-8")


@cache
def script() -> str:
    """The page's modules as one, each after those that it imports. So their top-level names must all differ."""
    joined: dict[str, str] = {}

    def join(name: str) -> None:
        source = resource(f"script/{name}")
        for needed in _IMPORT.findall(source):
            if needed not in joined:
                join(needed)
        joined[name] = re.sub("^export ", "", _IMPORT.sub("", source), flags=re.MULTILINE)

    join("main.js")
    return "".join(joined.values())
