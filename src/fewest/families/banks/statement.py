"""The words that every crossing's prompt shares."""

from collections.abc import Iterable

from fewest.families.banks.rules import SIDES


def boat_rules(seats: int) -> str:
    return (
        "Everyone starts on the left bank of a river with a boat, and everyone must reach the right bank. The boat "
        f"carries at least 1 and at most {seats} people, and anyone can row. Each crossing takes the boat to the other "
        "bank, where everyone aboard gets out, so the crossings alternate in direction."
    )


def boat_in_brief(seats: int) -> str:
    return f"Bring everyone to the right bank. The boat takes at most {seats}, and cannot cross empty."


def banks_in_words(left: Iterable[str], right: Iterable[str], boat: int) -> str:
    return (
        f"On the left bank: {', '.join(left) or 'nobody'}.\n"
        f"On the right bank: {', '.join(right) or 'nobody'}.\n"
        f"The next crossing starts from the {SIDES[boat]} bank, where the boat is."
    )
