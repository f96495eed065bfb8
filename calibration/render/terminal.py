"""Tables drawn for a terminal."""

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from calibration.content.section import TextTable
from calibration.wording import printable


def print_table(content: TextTable, width: int | None = None) -> None:
    """Print the header and the rows to stdout. Without a `width`, they fit the terminal."""
    columns = (Column(Text(printable(name)), overflow="fold") for name in content.header)
    grid = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in content.rows:
        grid.add_row(*(Text(printable(content.marked(cell))) for cell in row))
    console = Console(width=width)
    console.print(grid)
    if content.legend:
        console.print(Text(content.legend), soft_wrap=True)
