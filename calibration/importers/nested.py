"""Fields inside other fields, named by dotted paths such as `output.answer`."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from calibration.importers.grids import MAX_COLUMNS, Grid
from calibration.importers.values import is_blank
from calibration.io.columns import snake_case
from calibration.io.structured import at_path, value_in

_DEEPEST = 3


def fields_at(paths: Iterable[str], *trees: Any) -> dict[str, Any]:
    """The value of each path in the first tree that has it."""
    found = {path: [each for tree in trees if (each := at_path(tree, path)) is not None] for path in paths}
    return {path: values[0] for path, values in found.items() if values}


def with_paths(grid: Grid, names: Iterable[str]) -> Grid:
    """The table with a column for each of the names that is a path into its cells."""
    known = set(map(snake_case, grid.columns))
    paths = [name for name in dict.fromkeys(names) if "." in name and snake_case(name) not in known]
    if not paths:
        return grid
    rows = [(line, row | fields_at(paths, row)) for line, row in grid.rows]
    found = [path for path in paths if any(path in row for _, row in rows)]
    return replace(grid, header=(grid.header[0], [*grid.columns, *found]), objects=rows) if found else grid


def unfolded(grid: Grid, whole: Collection[str]) -> Grid:
    """The table with each column of objects, but for those in `whole`, as a column for each of their fields."""
    folded = [name for name in grid.columns if name not in whole and _holds_objects(grid, name)]
    if not folded:
        return grid
    inner = [dict(leaves({name: value_in(row.get(name)) for name in folded})) for _, row in grid.rows]
    names = {snake_case(name): name for fields in inner for name in fields if name not in folded}
    names |= {snake_case(name): name for name in grid.columns}
    columns = [name for name in grid.columns if name not in folded]
    columns += [name for name in names.values() if name not in grid.columns]
    if len(columns) > MAX_COLUMNS:
        return grid
    rows = [(line, fields | row) for (line, row), fields in zip(grid.rows, inner, strict=True)]
    return replace(grid, header=(grid.header[0], columns), objects=rows)


def _holds_objects(grid: Grid, column: str) -> bool:
    filled = (row[column] for _, row in grid.rows if not is_blank(row.get(column)))
    first = next(filled, None)
    return isinstance(value_in(first), dict) and all(isinstance(value_in(cell), dict) for cell in filled)


def leaves(tree: Mapping[str, Any], prefix: str = "", depth: int = _DEEPEST) -> Iterator[tuple[str, Any]]:
    """Each field that is no object itself, under its path."""
    for name, value in tree.items():
        if isinstance(value, dict) and depth:
            yield from leaves(value, f"{prefix}{name}.", depth - 1)
        else:
            yield f"{prefix}{name}", value
