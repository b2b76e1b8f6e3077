"""Checking that an expression makes sense, so that working it out cannot meet a word where it needs a number."""

import ast
from collections.abc import Mapping
from typing import Literal

from fewest.stress.descriptions.chains import links
from fewest.stress.descriptions.functions import DECLARATIONS, OF_EACH_VALUE, STRUCTURES, TOTALS, called, gathers
from fewest.stress.descriptions.kinds import check_detail, is_whole
from fewest.stress.descriptions.mistakes import Mistake, suggestion
from fewest.stress.descriptions.places import deepest, encloses, paths_in
from fewest.stress.descriptions.syntax import Variable
from fewest.stress.descriptions.trees import call, children, leaves, names_in, shown

Sort = Literal["whole", "fraction", "truth", "word", "token", "list"]  # a token may be a word or a whole number
_NUMBERS = ("whole", "fraction", "truth")
_ARGUMENTS = {"count": (1, 2), "tree": (1, 2)} | dict.fromkeys(("simple", "connected", "acyclic", *DECLARATIONS), (2,))
_ANY_NUMBER_OF_ARGUMENTS = ("min", "max", "gcd", "lcm", "distinct", "sorted")


class Meaning:
    def __init__(self, variables: Mapping[str, Variable]) -> None:
        self._variables = variables
        self._paths = {name: variable.path for name, variable in variables.items()}

    def constraint(self, node: ast.expr) -> ast.expr:
        """The constraint in the form in which it is worked out."""
        self.check_names(node)
        node = self._explicit(node)
        if self.sort(node) != "truth":
            raise Mistake(f"`{shown(node)}` is not true or false; compare it with something, as in `1 <= N <= 100`")
        if not set(names_in(node)) - {"index"}:
            raise Mistake("it mentions no name of the layout")
        self._check_index([node])
        for side in children(node) if isinstance(node, ast.Compare) else [node]:
            self._check_side_by_side([side])
        return node

    def check_names(self, node: ast.expr) -> None:
        for name in names_in(node):
            if name != "index" and name not in self._variables:
                raise Mistake(f"the layout has no `{name}`; {suggestion(name, self._variables)}")

    def _explicit(self, node: ast.expr) -> ast.expr:
        """A copy in which decimals are turned into numbers, and `|s|` of a word is its length."""
        match node:
            case ast.Name(name) if name != "index" and self._variables[name].kind == "decimal":
                return call("number", node)
            case ast.Call(ast.Name("decimals" | "number" | "matches" | "chars" | "len")):
                return node
            case ast.Call(ast.Name("abs"), [ast.Name(name) as word]) if name != "index" and self._is_word(name):
                return call("len", word)
            case ast.Call(ast.Name("count"), [ast.Name(name) as one, ast.Constant(str(text)) as wanted]):
                choices = self._variables[name].choices if name != "index" else ()
                if any(text != choice and text in str(choice) for choice in choices):
                    return call("count", ast.Compare(one, [ast.Eq()], [wanted]))  # whole choices, and not letters
        if isinstance(node, ast.Call):
            return ast.Call(node.func, list(map(self._explicit, node.args)), [])
        fields = {name: self._explicit_field(value) for name, value in ast.iter_fields(node)}
        return type(node)(**fields)  # type: ignore[arg-type]

    def _explicit_field(self, value: object) -> object:
        if isinstance(value, list):
            return list(map(self._explicit_field, value))
        return self._explicit(value) if isinstance(value, ast.expr) else value

    def _is_word(self, name: str) -> bool:
        return self._variables[name].kind == "word"

    def sort(self, node: ast.expr) -> Sort:
        match node:
            case ast.Constant(value):
                return "word" if isinstance(value, str) else "whole"
            case ast.Name(name):
                if name == "index" or is_whole(self._variables[name]):
                    return "whole"
                return "token" if int in map(type, self._variables[name].choices) else "word"
            case ast.Tuple():
                return "list"
            case ast.Compare():
                for link in links(node):
                    self._check_comparison(*link)
                return "truth"
            case ast.BoolOp() | ast.UnaryOp(ast.Not()):
                self._numbers(children(node))
                return "truth"
            case ast.IfExp(_, body, otherwise):
                sort = self._numbers(children(node))
                return "truth" if self.sort(body) == self.sort(otherwise) == "truth" else sort
            case ast.Call(ast.Name(function), arguments):
                return self._result(function, arguments)
        sort = self._numbers(children(node))
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div | ast.FloorDiv):
            return "fraction" if isinstance(node.op, ast.Div) else "whole"
        return sort

    def _numbers(self, nodes: list[ast.expr]) -> Sort:
        sorts = list(map(self.sort, nodes))
        for node, sort in zip(nodes, sorts, strict=True):
            if sort not in _NUMBERS:
                hint = f"; for its length, write `len({shown(node)})`" if sort == "word" else ""
                raise Mistake(f"`{shown(node)}` is not a number{hint}")
        return "fraction" if "fraction" in sorts else "whole"

    def _check_comparison(self, left: ast.expr, sign: ast.cmpop, right: ast.expr) -> None:
        if isinstance(sign, ast.In | ast.NotIn) and isinstance(right, ast.Tuple):
            for item in right.elts:
                self._check_comparison(left, ast.Eq(), item)
            return
        if isinstance(left, ast.Tuple) and isinstance(right, ast.Tuple) and isinstance(sign, ast.Eq | ast.NotEq):
            for one, other in zip(left.elts, right.elts, strict=False):
                self._check_comparison(one, sign, other)
            return
        sorts = {self.sort(left), self.sort(right)}
        if sorts == {"word"} or ("token" in sorts and "list" not in sorts and isinstance(sign, ast.Eq | ast.NotEq)):
            return
        if isinstance(sign, ast.In | ast.NotIn):
            raise Mistake('`in` needs a list in brackets, as in `op in ("L", "R")` or `k in (1, 2)`')
        self._numbers([left, right])

    def _result(self, function: str, arguments: list[ast.expr]) -> Sort:
        known = [*OF_EACH_VALUE, *TOTALS, *STRUCTURES]
        if function not in known:
            raise Mistake(f"there is no function `{function}`; {suggestion(function, dict.fromkeys(known))}")
        counts = _ARGUMENTS.get(function, (1,))
        if not arguments or (function not in _ANY_NUMBER_OF_ARGUMENTS and len(arguments) not in counts):
            raise Mistake(f"give `{function}` {' or '.join(map(str, counts))} argument{'s' * (counts != (1,))}")
        if function in (*DECLARATIONS, "len", "number"):
            return self._of_text(function, arguments)
        if function in STRUCTURES:
            self._check_structure(function, arguments)
            return "truth"
        if function == "count" and len(arguments) == 2:
            self._check_comparison(arguments[0], ast.Eq(), arguments[1])
            return "whole"
        sort = self._numbers(arguments)
        if function in ("gcd", "lcm") and sort != "whole":
            raise Mistake(f"`{function}` needs whole numbers; divide with `//`")
        return "whole" if function in ("floor", "ceil", "count") else sort

    def _of_text(self, function: str, arguments: list[ast.expr]) -> Sort:
        word = arguments[0]
        if not isinstance(word, ast.Name) or self.sort(word) != "word":
            raise Mistake(f'`{function}` needs the name of a word; declare one as in `chars({shown(word)}, "a-z")`')
        if function in ("number", "decimals") and self._variables[word.id].kind != "decimal":
            raise Mistake(f"`{word.id}` is a word, so it has no decimals; declare it in one way only")
        if function in DECLARATIONS:
            check_detail(function, arguments[1].value if isinstance(arguments[1], ast.Constant) else None)
            return "truth"
        return "whole" if function == "len" else "fraction"

    def _check_structure(self, function: str, arguments: list[ast.expr]) -> None:
        sorts = set(map(self.sort, arguments))
        if not deepest(arguments, self._paths):
            raise Mistake(f"`{function}` needs a name from an array or a `repeat`; for single values, write `a != b`")
        if "list" in sorts or (function == "sorted" and "token" in sorts):
            raise Mistake(f"`{function}` needs numbers or words, as in `{function}(x, y)`")
        if len(set(map(shown, arguments))) < len(arguments):
            raise Mistake(f"`{function}` is given the same name twice; write it as in `{function}(u, v)`")
        needs_bounds = function in ("permutation", "tree", "connected")
        if needs_bounds and not (sorts == {"whole"} and any(isinstance(one, ast.Name) for one in arguments)):
            raise Mistake(f"`{function}` needs the names of whole numbers, whose bounds say which values there are")

    def _check_index(self, nodes: list[ast.expr]) -> None:
        found = [leaf for node in nodes for leaf in leaves(node)]
        if any(isinstance(leaf, ast.Name) and leaf.id == "index" for leaf in found) and not deepest(nodes, self._paths):
            raise Mistake("`index` counts an array or a `repeat`, so it needs a name from one beside it")
        for leaf in filter(gathers, found):
            self._check_index(leaf.args)

    def _check_side_by_side(self, nodes: list[ast.expr]) -> None:
        path = deepest(nodes, self._paths)
        if not all(encloses(other, path) for other in paths_in(nodes, self._paths)):
            raise Mistake(
                f"`{', '.join(map(shown, nodes))}` mixes arrays or repeats of different lengths; "
                "put them on two sides of a comparison, or gather one with `min`, `max` or `sum`"
            )
        for leaf in (leaf for node in nodes for leaf in leaves(node)):
            if called(leaf):
                self._check_side_by_side(children(leaf))
