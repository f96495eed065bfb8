"""Lists and objects that a tool or a spreadsheet wrote into one cell, and dotted paths into them."""

import ast
import json
import re
import warnings
from typing import Any

from calibration.io.cells import is_gap
from calibration.io.columns import snake_case
from calibration.io.files import check_tree
from calibration.wording import excerpt

# Python's parser needs some hundred times a literal's size in memory.
MAX_LITERAL_CHARACTERS = 2_000_000

QUOTED_STRING = re.compile(r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+\"""")
_LIST_OF_STRINGS = re.compile(rf"\[\s*+(?:(?:{QUOTED_STRING.pattern})[\s,]*+)*+\]")
_OPENS_A_LIST = re.compile(r"""\[\s*+(?:['"]|\{\s*+['"]|\]$|[A-Z]\w*+\(\w++=)""")
_ID_SEPARATORS = re.compile(r"[,;|\n]")
_OPENS_AN_OBJECT = re.compile(r"""\{\s*+(?:['"]|\}$)""")


def text_of(cell: Any) -> str:
    """A cell as text: a gap is empty, and anything else that is no text is its JSON."""
    if isinstance(cell, str):
        return cell
    if is_gap(cell):
        return ""
    # pandas turns a column of whole numbers with a gap into floats.
    return json.dumps(int(cell) if isinstance(cell, float) and cell.is_integer() else cell, ensure_ascii=False)


class _Objects(ast.NodeTransformer):
    """Reads `Document(page_content="…")` as an object with those fields, and any other call as its text."""

    def visit_Call(self, node: ast.Call) -> ast.expr:
        if node.args:
            return ast.Constant(ast.unparse(node))
        return ast.Dict(
            [ast.Constant(each.arg) for each in node.keywords], [self.visit(k.value) for k in node.keywords]
        )


def python_literal(text: str) -> Any:
    """The JSON value that `text` spells as Python prints it. Raises `ValueError` if it spells none."""
    if len(text) > MAX_LITERAL_CHARACTERS:
        raise ValueError(f"a list is over the limit of {MAX_LITERAL_CHARACTERS:,} characters. Save the file as JSON.")
    try:
        with warnings.catch_warnings(action="ignore"):
            return json.loads(json.dumps(ast.literal_eval(_Objects().visit(ast.parse(text, mode="eval")))))
    except (SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
        raise ValueError(
            f"{excerpt(text, 40)!r} starts like a list, but is cut off, damaged or nested too deeply. A spreadsheet "
            "cuts a cell at 32,767 characters; the tool's JSON file keeps it whole."
        ) from None


def list_in(cell: Any) -> list[Any] | None:
    """The list that a cell holds or spells, as JSON or as Python prints it. None if the cell is other text."""
    if isinstance(cell, list):
        return cell
    if not isinstance(cell, str) or not _OPENS_A_LIST.match(text := cell.strip()):
        return None
    try:
        found = json.loads(text)
    except (ValueError, RecursionError):
        # NumPy prints no commas, and Python would read such strings as one.
        if _LIST_OF_STRINGS.fullmatch(text):
            found = [python_literal(each) if "\\" in each else each[1:-1] for each in QUOTED_STRING.findall(text)]
        else:
            found = python_literal(re.sub(r"\}\r?\n \{", "}, {", text))
    check_tree(found, "in a list")
    return found if isinstance(found, list) else None


def names_in(cell: Any) -> list[str]:
    """A list, or names with commas, semicolons, bars or line breaks between them."""
    if (found := list_in(cell)) is None:
        text = "" if is_gap(cell) and str(cell).strip() != "NA" else text_of(cell).strip()
        found = _ID_SEPARATORS.split(text[1:-1] if text[:1] + text[-1:] == "[]" else text)
    if any(isinstance(each, dict | list) for each in found):
        raise ValueError(f"{excerpt(text_of(cell), 40)!r} should be a plain list of ids or tags.")
    return list(dict.fromkeys(name for each in found if (name := text_of(each).strip())))


def _object_in(text: str) -> Any:
    try:
        found = json.loads(text)
    except (ValueError, RecursionError):
        found = python_literal(text)
    check_tree(found, "in an object")
    return found


def decoded(value: Any) -> Any:
    """Text without the quotation marks and escapes of JSON, which some tools put around every value."""
    if isinstance(value, str) and value.lstrip().startswith('"'):
        try:
            return json.loads(value)
        except ValueError:
            return value
    return value


def is_blank(cell: Any) -> bool:
    """Whether a cell holds nothing, or an empty list or object."""
    if isinstance(cell, list | dict):
        return not cell
    return text_of(cell).strip() in ("", "[]", "{}")


def value_in(cell: Any) -> Any:
    """The list or object that a cell spells, as JSON or as Python prints it. Any other cell is given back."""
    if not isinstance(cell, str):
        return cell
    text = cell.strip()
    try:
        found = _object_in(text) if _OPENS_AN_OBJECT.match(text) else list_in(text)
    except ValueError:
        return cell
    return cell if found is None else found


def at_path(tree: Any, path: str) -> Any:
    """The value at a dotted path, in any letter case; None if there is none.

    The path leads through objects, lists, keys that hold dots themselves, and text that spells an object.

    >>> at_path({"attributes.metadata": '{"Turns": ["a", "b"]}'}, "attributes.metadata.turns.1")
    'b'
    """
    tree = value_in(tree)
    if isinstance(tree, list):
        tree = {str(index): value for index, value in enumerate(tree)}
    if not isinstance(tree, dict):
        return None
    if path in tree:
        return tree[path]
    folded = {snake_case(key): value for key, value in reversed(tree.items())}
    parts = path.split(".")
    for length in range(len(parts), 0, -1):
        value = folded.get(snake_case(".".join(parts[:length])))
        if value is not None and length < len(parts):
            value = at_path(value, ".".join(parts[length:]))
        if value is not None:
            return value
    return None
