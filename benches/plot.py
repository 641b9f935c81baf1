"""Draws docs/performance.svg from docs/performance.csv."""

import csv
import math
from collections.abc import Iterator
from html import escape
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
WIDTH, LEFT, RIGHT, TOP, ROW, BOTTOM = 790, 360, 730, 62, 30, 34
TICKS = (0.25, 0.5, 1, 2, 4, 8, 16, 32, 64)
INK, GRID, MET, MISSED = "#24292f", "#d8dee4", "#0969da", "#bc4c00"


def place(ratio: float) -> float:
    """Where a ratio lies on the logarithmic axis."""
    if not TICKS[0] <= ratio <= TICKS[-1]:
        raise ValueError(f"a ratio of {ratio:.2f} is off the axis; extend TICKS")
    return LEFT + (RIGHT - LEFT) * math.log(ratio / TICKS[0], TICKS[-1] / TICKS[0])


def text(x: float, y: float, words: str, anchor: str = "start", size: int = 13) -> str:
    style = f'text-anchor="{anchor}" font-size="{size}"'
    return f'<text x="{x:.1f}" y="{y}" {style}>{escape(words)}</text>'


def line(x1: float, y1: float, x2: float, y2: float, colour: str, width: int) -> str:
    return f'<path d="M{x1:.1f} {y1}L{x2:.1f} {y2}" stroke="{colour}" stroke-width="{width}"/>'


def bar(row: dict[str, str], y: float) -> Iterator[str]:
    ratio, target = float(row["peer_ns"]) / float(row["ours_ns"]), float(row["target"])
    yield text(LEFT - 12, y + 4, f"{row['work']}, against {row['peer']}", "end")
    yield line(place(1), y, place(ratio), y, MET if ratio >= target else MISSED, 14)
    yield line(place(target), y - 11, place(target), y + 11, INK, 2)
    yield text(place(max(ratio, target)) + 7, y + 4, f"{ratio:.2g}×")


def chart(rows: list[dict[str, str]]) -> Iterator[str]:
    axis = TOP + ROW * len(rows)
    size = f'width="{WIDTH}" height="{axis + BOTTOM}"'
    yield f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" fill="{INK}">'
    yield f'<rect {size} fill="white"/>'
    yield text(16, 26, "tablesink's speed as a multiple of each peer's", size=16)
    yield text(16, 46, "Right of 1× is faster. A black mark is the target; orange misses it.")
    for tick in TICKS:
        yield line(place(tick), TOP, place(tick), axis, GRID, 1)
        yield text(place(tick), axis + 18, f"{tick:g}×", "middle")
    for index, row in enumerate(rows):
        yield from bar(row, TOP + ROW * (index + 0.5))
    yield "</svg>"


def main() -> None:
    with (DOCS / "performance.csv").open(encoding="utf-8", newline="") as data:
        rows = list(csv.DictReader(data))
    (DOCS / "performance.svg").write_text("\n".join(chart(rows)) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
