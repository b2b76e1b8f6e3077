"""Whether a sentence claims that the puzzle has no solution."""

from itertools import islice

from fewest.reading.vocabulary import pattern

_REACH = 200  # characters on either side of the claim that can bear on it
_MOST_CLAIMS = 4  # that are looked at in one sentence


def claims_impossible(sentence: str) -> bool:
    """It is no claim if it is denied, supposed, asked, or said of the writer or of less than the puzzle."""
    if sentence.endswith("?"):
        return False
    for claim in islice(pattern("claims", "impossible").finditer(sentence), _MOST_CLAIMS):
        lead = sentence[max(claim.start() - _REACH, 0) : claim.start()]
        if _gives_up(lead + claim[0]):
            continue
        before = _clause_before(lead)
        after = pattern("claims", "reason").split(sentence[claim.end() : claim.end() + _REACH])[0]
        if not pattern("claims", "weakened_before").search(before) and not pattern("claims", "weakened_after").search(
            after
        ):
            return True
    return False


def _gives_up(text: str) -> bool:
    return bool(pattern("claims", "giving_up").search(pattern("claims", "concession").split(text)[-1]))


def _clause_before(text: str) -> str:
    """The words that govern a claim: its own clause, and any condition that was put before that."""
    text = pattern("claims", "conclusion").split(text)[-1]
    return text if pattern("claims", "condition").search(text) else text.rpartition(", ")[2]
