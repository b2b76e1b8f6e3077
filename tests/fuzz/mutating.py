"""Changes a good input a little."""

import json
import re

from fewest.text.encoding import decoded

BITS = [
    *"[]{}()\"',:;=#-+.<>|*_\\\n\r\t 0123456789", "\x00", "\xa0", "²", "٣", "İ", "→", "\ufeff", "null", "true", "1e999", "NaN",
    "-1", "0.5", "9" * 25, "9" * 5000, "[[", "]]", "{}", "[]", '""', "<think>", "</think>", "<answer>", "</answer>", "```",
    " to ", " and ", " or ", "->", "<-", "moves = ", "Final answer: ", "impossible", "wait", "disk ", "the largest disk ",
    "return ", "cross ", "two ", "M", "C", "H1", "A", "goat", "\n1. ", "1979-05-27",
    "정답: ", "불가능", "아니면 ", "번 ", "에서 ", "으로 ", "원판 ", "염소", "왼쪽", "slide ", " up", "jump ", " onto ", "R", "B",
    "repeat ", "where", "    ", "<=", "^", "10^18", "1e9", "1000000", "sum(", "not ", "!!", "&a ", "*a", "\\ud800",
]  # fmt: skip
NUMBERS = [b"0", b"1", b"2", b"3", b"-1", b"1.5", b"007", b"1000", b"99999999", b"9" * 19, b"9" * 400, b"9" * 5000]


def mutated(rng, samples):
    data = bytearray(rng.choice(samples).encode(errors="replace"))
    for _ in range(rng.choice((1, 1, 2, 3, 8))):
        rng.choice((splice, splice, swap_a_word, insert_a_line))(
            rng, data, rng.choice(samples).encode(errors="replace")
        )
    return bytes(data)


def splice(rng, data, other):
    at, length, start = rng.randint(0, len(data)), rng.choice((0, 0, 1, 1, 2, 9)), rng.randint(0, len(other))
    bit = rng.choice(BITS).encode()
    new = rng.choice([b"", bit, bit, rng.randbytes(1), other[start : start + 30]])
    data[at : at + length] = new * (5000 // (len(new) + 1)) if rng.random() < 0.02 else new


def swap_a_word(rng, data, other):
    """This keeps the syntax more often than a splice does, and so reaches the code behind it."""
    if words := list(re.finditer(rb"\w+", bytes(data))):
        word = rng.choice(words)
        choices = NUMBERS if word[0].isdigit() else re.findall(rb"\w+", rng.choice([other, data])) or NUMBERS
        data[word.start() : word.end()] = rng.choice(choices)


def insert_a_line(rng, data, other):
    at = data.rfind(b"\n", 0, rng.randint(0, len(data))) + 1
    data[at:at] = rng.choice(other.split(b"\n")) + b"\n"


def mutated_json(rng, samples):
    """Valid JSON with some values changed. Changed bytes would seldom get past the JSON parser."""
    value = json.loads(rng.choice(samples))
    for _ in range(rng.choice((1, 1, 2, 4))):
        (table, key), (other, other_key) = (
            rng.choice(list(places([value]))[1:]),
            rng.choice(list(places([json.loads(rng.choice(samples))]))),
        )
        odd = rng.choice([None, True, -1, 0, 0.5, 1e308, 10**400, "", "\ud800", [], {}, [[]], [None], [{}]])
        new = rng.choice([odd, odd, other[other_key], [table[key]], decoded(mutated(rng, [str(table[key])]))])
        table[other_key if isinstance(table, dict) and rng.random() < 0.3 else key] = new
    return json.dumps(value).encode()


def places(value):
    """Each list or table within the value, with each of its keys."""
    if isinstance(value, list | dict):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])
