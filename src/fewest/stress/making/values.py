"""Values for one name, which heed its bounds, alphabet, pattern or choices, and nothing else."""

import re
from dataclasses import replace
from random import Random
from typing import Any

from fewest.model.limits import MADE_TOKENS
from fewest.stress.descriptions.syntax import Block, Field, Variable
from fewest.stress.making.numbers import ORDERS, VALUES
from fewest.stress.making.patterns import parse_pattern, spell
from fewest.stress.making.plan import Plan
from fewest.stress.making.ranges import ENDLESS, Scope, decimal_text
from fewest.stress.making.rules import Stuck
from fewest.stress.making.styles import Style
from fewest.stress.making.words import WORDS

_LETTERS_IN_A_TOKEN = 4
_BITS_IN_A_TOKEN = 133  # 40 digits
_TRIES_AT_A_PATTERN = 60


class TooLarge(Exception):
    """The input would have `tokens` tokens, which is more than allowed."""

    def __init__(self, tokens: int) -> None:
        self.tokens = tokens


class Values:
    """The source of values for one input. It also counts the input's tokens."""

    def __init__(self, plan: Plan, style: Style, rng: Random, most_tokens: int = MADE_TOKENS) -> None:
        self.plan, self.style, self.rng, self._most_tokens = plan, style, rng, most_tokens
        self.tokens = 0
        self.largest_size = 1
        self.most_cases = 0  # the most cases that were asked for, where the bounds allowed fewer

    def expect(self, tokens: int) -> None:
        if self.tokens + tokens > self._most_tokens:
            raise TooLarge(self.tokens + tokens)

    def spend(self, tokens: int) -> None:
        self.expect(tokens)
        self.tokens += tokens

    def measures(self, name: str, low: int, high: int, n: int) -> list[int]:
        style, rng = self.style, self.rng
        if low > high:
            raise Stuck(self.plan.blame_bounds(name))
        is_size = name in self.plan.sizes or self.plan.variables[name].kind == "word"
        if not is_size:
            self.spend(n * (max(-low, high).bit_length() // _BITS_IN_A_TOKEN))
        if low == high:
            return [low] * n
        if is_size:
            return self._sizes(name, low, high, n)
        measures = VALUES[style.shape(rng)](low, high, n, rng)
        return ORDERS[style.arrangement(rng)](measures) if n > 1 else measures

    def _sizes(self, name: str, low: int, high: int, n: int) -> list[int]:
        cap = self._cap(name)
        sizes = [self.style.pick(low, high, cap, self.rng) for _ in range(n)]
        largest = max(sizes, default=low)
        if name not in self.plan.cases:
            self.largest_size = max(self.largest_size, largest if largest < ENDLESS else 0)
        elif largest > low:
            self.most_cases = max(self.most_cases, largest)
        return sizes

    def _cap(self, name: str) -> int:
        style = self.style
        if name in self.plan.cases:
            return style.cases if style.full else self.rng.choice((style.cases, style.cases, style.size))
        if style.dense and any(
            graph.u in names for graph in self.plan.graphs for names in self.plan.counted.get(name, ())
        ):
            return style.size**2
        return min(style.size, style.caps.get(name, style.size))

    def of(self, variable: Variable, measures: list[int], low: int, high: int) -> list[Any]:
        """The values that the measures stand for. A pattern may lead to another length within the bounds."""
        if variable.kind == "decimal":
            return [decimal_text(measure, variable.decimals) for measure in measures]
        if variable.kind != "word":
            return measures
        if variable.pattern is not None:
            return [self._matching(variable, variable.pattern, length, low, high) for length in measures]
        self.largest_size = max(self.largest_size, max(measures, default=0))
        self.spend(sum(measures) // _LETTERS_IN_A_TOKEN)
        word, alphabet = WORDS[self.style.shape(self.rng)], variable.alphabet or "abcdefghijklmnopqrstuvwxyz"
        return [word(alphabet, length, self.rng) for length in measures]

    def any_value(self, variable: Variable, low: int, high: int) -> Any:
        """A value in no particular style, for when the style's own values keep failing."""
        rng = self.rng
        if variable.kind == "choice":
            return rng.choice(variable.choices)
        if variable.kind == "word" or variable.name in self.plan.sizes:
            high = min(high, low + min(self.style.size, 50))
        plain = Values(self.plan, replace(self.style, values="random", mixing=0.2), rng)
        return plain.of(variable, VALUES[rng.choice(("random", "spread"))](low, high, 1, rng), low, high)[0]

    def any_row(self, fields: list[Field], scope: Scope) -> Block:
        """A draft of the integers among the fields, in no particular style."""
        variables = [self.plan.variables[field.name] for field in fields if not field.length]
        ranges = [(each, *self.plan.ranges.widest(each.name, scope)) for each in variables if each.kind == "integer"]
        return {each.name: self.any_value(each, low, high) for each, low, high in ranges if low <= high}

    def choices(self, variable: Variable, n: int) -> list[Any]:
        return [variable.choices[i] for i in self.mix(len(variable.choices), n)]

    def mix(self, kinds: int, n: int) -> list[int]:
        """Which of several kinds each of n things is: evenly, mostly one, or one kind after another."""
        rng = self.rng
        weights = [rng.choice((1, 1, 1, 8)) for _ in range(kinds)]
        picked = rng.choices(range(kinds), weights, k=n)
        return sorted(picked, reverse=rng.random() < 0.5) if rng.random() < 0.2 else picked

    def _matching(self, variable: Variable, text: str, length: int, low: int, high: int) -> str:
        """Aim at a length, and move the aim after each word that is too long or too short."""
        pattern, aim = parse_pattern(text, variable.alphabet), min(length, MADE_TOKENS // 25)
        for _ in range(_TRIES_AT_A_PATTERN):
            word = spell(pattern, _Speller(self, aim), {})
            if low <= len(word) <= high and re.fullmatch(text, word):
                self.largest_size = max(self.largest_size, len(word))
                self.spend(len(word) // _LETTERS_IN_A_TOKEN)
                return word
            miss = max(low, min(high, len(word))) - len(word)
            aim = max(0, min(2 * aim + low, aim + miss + self.rng.randint(-1, 1)))
        raise Stuck(self.plan.blame_bounds(variable.name))


class _Speller:
    """Makes a pattern's choices at random, with about `room` letters to give to its repeats."""

    def __init__(self, values: Values, room: int) -> None:
        self._rng, self._room = values.rng, room
        self._word = WORDS[values.style.shape(values.rng)]
        self._greedy = values.rng.random() < 0.7
        self._promised = 0

    def letters(self, allowed: str, n: int) -> str:
        return self.copy(self._word(allowed, n, self._rng) if allowed else "")

    def times(self, least: int, most: int) -> int:
        top = max(least, min(most, self._room - self._promised))
        times = top if self._greedy and most > 1 else self._rng.randint(least, top)
        self._promised += times
        return times

    def branch(self, n: int) -> int:
        return self._rng.randrange(n)

    def copy(self, text: str) -> str:
        self._room -= len(text)
        self._promised = max(0, self._promised - len(text))
        return text
