"""Reading a roster: a table as spreadsheets save it, or a name a line."""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from typing import NamedTuple

from fewest.evaluation.classroom.names import check_name, key
from fewest.model import limits
from fewest.model.errors import InputError
from fewest.model.words import quoted
from fewest.text.files import FilePath, label, plain_spaces, read_small

# The titles of columns as `key` gives them, the most telling first.
_FULL_NAME = ("fullname", "studentname", "이름", "성명", "학생명", "학생이름", "name", "names")
_PERSON = ("student", "students", "pupil", "학생")
_GIVEN_NAME = ("firstname", "givenname", "first")
_FAMILY_NAME = ("lastname", "familyname", "surname", "last", "성")
_NUMBER = ("학번", "studentid", "studentnumber", "studentno", "idnumber", "id", "번호", "number", "no", "nr", "순번")
_CLASS = ("반", "학급", "분반", "class", "section", "group")
_GRADE = ("학년", "grade", "year")

_SEPARATORS = "\t;,"
_NO_SEPARATOR = "\x1f"  # no text has it, so each line is one cell
_EXCEL_HINT = re.compile(r"\A\s*sep=.[ \t]*$", re.M)
_A_NUMBER = re.compile(r"[A-Za-z]{0,2}\d[\d.-]*")
# A cell of a line that sums up, such as `합계`, `Total: 30` or `남 14명, 여 16명`.
_SUMMING_UP = re.compile(
    r"[ ,]*+"
    r"(?:(?:[합총소]? ?계|총 ?인?원|인원|재적|총|(?:grand |sub)?total|[남여](?= ?\d)|\d++ ?(?:명|students|pupils)?)"
    r"[ :,/()]*+)++",
    re.I,
)


class _Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class _Student(NamedTuple):
    line: int
    name: str
    number: str = ""
    class_: str = ""
    grade: str = ""

    def with_details(self, count: int) -> str:
        """The name, followed by the last `count` of the grade, the class and the number."""
        details = [
            ("grade", self.grade.removesuffix("학년")),
            ("class", self.class_.removesuffix("반")),
            ("no", self.number),
        ]
        return " ".join([self.name, *(f"{word} {value.strip()}" for word, value in details[-count:] if value)])


def read_roster(path: FilePath) -> list[str]:
    """The students in order. Those who share a name have their number after it, as in `Kim Minsu no 12`."""
    students = _students(path)
    if not students:
        raise InputError(f"{label(path)} names no student")
    if len(students) > limits.STUDENTS:
        raise InputError(f"{label(path)} has more students than the limit of {limits.STUDENTS:,}")
    for student in students:
        check_name(student.name, f"{label(path)}, line {student.line}")
    return _told_apart(students, label(path))


def _students(path: FilePath) -> list[_Student]:
    text = _EXCEL_HINT.sub("", io.StringIO(read_small(path), newline=None).read())
    separator = _separator(text)
    rows = [row for row in _rows(text, separator, label(path)) if not _sums_up(row)]
    if not rows:
        return []
    if (students := _under_a_header(rows, label(path))) is not None:
        return students
    _refuse_a_late_header(text, label(path))
    if (students := _without_a_header(rows)) is not None:
        return students
    has_numbers = any(_A_NUMBER.fullmatch(cell) for row in rows for cell in row.cells)
    if separator == "," and str(path).lower().endswith(".txt") and not has_numbers:  # names such as `Lee, Ann`
        return [_Student(row.line, ", ".join(filter(None, row.cells))) for row in rows]
    raise InputError(f'{label(path)} has several columns: in its first line, call the one with the names "name"')


def _separator(text: str) -> str:
    first_line = next((line for line in text.split("\n") if line.strip()), "")
    unquoted = re.sub(r'"[^"]*"', "", first_line).strip(" ")
    return next((separator for separator in _SEPARATORS if separator in unquoted), _NO_SEPARATOR)


def _rows(text: str, separator: str, file: str) -> list[_Row]:
    """The rows that are not blank."""
    lines = (line.rstrip(" ") + "\n" for line in text.split("\n"))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        rows = [_Row(reader.line_num, [_tidy(cell) for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise InputError(f"{file}, line {reader.line_num}: {error}; check its quotes") from None
    return [row for row in rows if any(row.cells)]


def _tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", " ".join(plain_spaces(cell).split()))


def _sums_up(row: _Row) -> bool:
    words = [cell for cell in row.cells if cell and not cell.isdecimal()]
    # A name has a letter, so digits alone are a student's number.
    return any(map(str.isalpha, "".join(words))) and all(map(_SUMMING_UP.fullmatch, words))


def _under_a_header(rows: list[_Row], file: str) -> list[_Student] | None:
    header, *body = rows
    titles = ["no" if cell == "#" else key(cell) for cell in header.cells]
    names = _name_columns(titles)
    if not names:
        return None
    for row in body:
        if any(row.cells[len(titles) :]):
            raise InputError(f"{file}, line {row.line} has more cells than the header: put cells in quotes")
    _refuse_a_second_block(titles, names[0], rows, file)
    details = [_column(titles, known) for known in (_NUMBER, _CLASS, _GRADE)]
    return [
        _Student(row.line, " ".join(map(row.cell, names)).strip(), *map(row.cell, details))
        for row in body
        if row.cells != header.cells  # a long list repeats its header on each page
    ]


def _refuse_a_second_block(titles: list[str], name_column: int, rows: list[_Row], file: str) -> None:
    """A list made for printing may go on beside itself, and the students there would be left out."""
    header, *body = rows
    plain = [title.rstrip("0123456789") for title in titles]
    numbered_twice = any(plain.count(title) > 1 for title in _NUMBER)
    for column, title in enumerate(plain):
        has_names = title == plain[name_column] or (numbered_twice and title in _FULL_NAME)
        if has_names and column != name_column and any(row.cell(column) for row in body):
            first, second = sorted([name_column + 1, column + 1])
            raise InputError(
                f"{file}, line {header.line} has names in columns {first} and {second}: "
                "if these are two lists side by side, move the second below the first; if not, rename one column"
            )


def _refuse_a_late_header(text: str, file: str) -> None:
    """Or a title above the header, and the header itself, would be taken for students."""
    for number, line in enumerate(text.split("\n"), 1):
        if _name_columns([key(title) for title in re.split(f"[{_SEPARATORS}]", line)]):
            raise InputError(f"{file}, line {number} looks like the header: remove the lines above it")


def _name_columns(titles: list[str]) -> list[int]:
    full, given, family = (_column(titles, known) for known in (_FULL_NAME, _GIVEN_NAME, _FAMILY_NAME))
    if given is not None and family is not None:
        return [given, family]
    if full is not None and family is not None:  # beside "surname", "name" is the given name
        return sorted([full, family])
    only_numbers = _NUMBER if len(titles) == 1 else ()
    single = _column(titles, _FULL_NAME + _PERSON + _GIVEN_NAME + only_numbers)
    return [] if single is None else [single]


def _column(titles: list[str], known: tuple[str, ...]) -> int | None:
    return next((titles.index(title) for title in known if title in titles), None)


def _without_a_header(rows: list[_Row]) -> list[_Student] | None:
    """None unless there is one column, or just one that does not hold numbers."""
    filled = [(column, cell) for row in rows for column, cell in enumerate(row.cells) if cell]
    used = {column for column, _ in filled}
    names = {column for column, cell in filled if not _A_NUMBER.fullmatch(cell)} or used
    if len(names) != 1:
        return None
    number = min(used - names, default=None)
    return [_Student(row.line, row.cell(min(names)), row.cell(number)) for row in rows]


def _told_apart(students: list[_Student], file: str) -> list[str]:
    bearers = defaultdict[str, list[_Student]](list)
    for student in students:
        bearers[key(student.name)].append(student)
    needed = {shared: _details_needed(namesakes) for shared, namesakes in bearers.items() if len(namesakes) > 1}
    names, lines = [], dict[str, int]()
    for student in students:
        line, name = student.line, student.name
        told = student.with_details(needed[key(name)]) if key(name) in needed else name
        check_name(told, f"{file}, line {line}")
        if key(told) in lines:
            raise InputError(
                f"{file} has {quoted(name)} twice, on lines {lines[key(told)]} and {line}: "
                'add to one name, or give the two different numbers in a column called "number"'
            )
        lines[key(told)] = line
        names.append(told)
    return names


def _details_needed(namesakes: list[_Student]) -> int:
    for count in (1, 2):
        if len({key(student.with_details(count)) for student in namesakes}) == len(namesakes):
            return count
    return 3
