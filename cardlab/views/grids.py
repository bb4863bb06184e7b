"""Arrays drawn as grids, and tables of results."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._input.arguments import as_list, count_items, short_repr
from .picture import BLUE, PAPER, Picture, div, heading, panel

_MOST_CELLS = 2000
_MOST_ENTRIES = 500_000  # in a table, where each takes about 600 bytes
_WIDTH = 790


def show_array(
    array: ArrayLike,
    caption: str = "",
    *,
    rows: Iterable[object] = (),
    columns: Iterable[object] = (),
) -> Picture:
    """A list, or an array of up to three axes. True is a filled dot; labels are optional."""
    if count_items(array) > _MOST_CELLS and not isinstance(array, np.ndarray):
        raise ValueError(
            f"{short_repr(array)} is too long. Give a slice of {_MOST_CELLS:,} at most."
        )
    plain = np.asarray(array)
    if not (1 <= plain.ndim <= 3 and 0 < plain.size <= _MOST_CELLS):
        raise ValueError(
            f"An array of shape {plain.shape} can't be drawn. "
            f"Give a slice with 1 to 3 axes and 1 to {_MOST_CELLS:,} items."
        )
    cells = np.where(plain, "●", " ") if plain.dtype == bool else plain.astype(str)
    planes = cells.reshape((1,) * (3 - cells.ndim) + cells.shape)
    left, top = (list(map(str, as_list("labels", some, _MOST_CELLS))) for some in (rows, columns))
    if len(left) not in (0, planes.shape[1]) or len(top) not in (0, planes.shape[2]):
        raise ValueError(
            f"{len(left)} row labels and {len(top)} column labels don't fit shape {plain.shape}. "
            "Give one for each row or column, or none."
        )
    title = caption
    if isinstance(array, np.ndarray):  # a list has no shape to speak of
        title = f"{caption}: shape {plain.shape}" if caption else f"Shape {plain.shape}"
    grids = [_grid(plane, left, top, len(planes) > 1) for plane in planes]
    if plain.ndim == 3:
        grids = [div("margin:0 12px 4px 0", f"plane {i}", grid) for i, grid in enumerate(grids)]
    gap = " " if plain.dtype.kind not in "bU" or np.strings.str_len(cells).max() > 1 else ""
    text = "\n\n".join("\n".join(gap.join(line).rstrip() for line in plane) for plane in planes)
    layout = f"display:flex;flex-wrap:wrap;max-width:{_WIDTH + 10}px"
    return panel(PAPER, f"{title}\n{text}", heading(title), div(layout, *grids))


def _grid(cells: NDArray[Any], left: list[str], top: list[str], shared: bool) -> str:
    """One plane. A shared plane leaves room for another beside it."""
    longest = max(map(len, [*cells.flat, *top, " "]))
    room = (_WIDTH // 2 - 12 if shared else _WIDTH) - 60 * bool(left)
    width = max(min(10 * longest + 15, room // cells.shape[1]), 10 * longest + 4)
    box = f"width:{width}px;flex:none"
    margin = f"width:{10 * max(map(len, left), default=0) + 6}px;flex:none"

    def line(label: str, boxes: Iterable[str]) -> str:
        return div("display:flex", div(margin, escape(label)) if left else "", *boxes)

    def cell(text: str) -> str:
        fill = f";background:{BLUE};color:#fff" if text == "●" else ""
        return div(f"{box};box-sizing:border-box;border:1px solid #ccc{fill}", escape(text))

    lines = [line(left[i] if left else "", map(cell, texts)) for i, texts in enumerate(cells)]
    header = line("", (div(box, escape(label)) for label in top)) if top else ""
    style = (
        "font-family:monospace;font-size:16px;line-height:20px;text-align:center;white-space:pre"
    )
    return div(style, header, *lines)


def show_table(caption: str, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> Picture:
    """A table under a caption that states its finding."""
    lines = [list(map(str, as_list("headers", headers, _MOST_ENTRIES)))]
    width = len(lines[0])
    for line in as_list("rows", rows, _MOST_ENTRIES // max(width, 1)):
        lines.append(list(map(str, as_list("A row", line, _MOST_ENTRIES))))
        if len(lines[-1]) != width:
            raise ValueError(f"There are {width} headers, so each row needs that many items.")
    cell = "height:25px;padding:0 12px;white-space:nowrap;text-align:right"
    styles = [f"{cell};border-bottom:1px solid #888;margin-bottom:3px"] + [cell] * len(lines)
    columns = [div("", *map(div, styles, map(escape, column))) for column in zip(*lines)]
    text = "\n".join([str(caption), *(" | ".join(line) for line in lines)])
    return panel(PAPER, text, heading(caption), div("display:flex", *columns))
