"""Draws the README's chart from the batch benchmark's output.

usage: scripts/gpu batches | python3 bench/chart.py > docs/batches.svg
"""

import re
import sys
from html import escape
from typing import NamedTuple

WIDTH, LEFT, LONGEST_BAR, TOP, BAR, GROUP = 720, 260, 400, 62, 12, 48
SERIES = (("<<<>>>", "#9aa0a6"), ("batch", "#1a73e8"), ("hand-written CUDA graph", "#f2a900"))
HEADING = re.compile(r"^Batches, .*, on (.+)$", re.MULTILINE)
# The name, then the times of <<<>>> and the batch, and of the graph after the first verdict.
ROW = re.compile(r"^(\d+ .+?) {2,}(\d+) +(\d+) .*? (?:met|MISSED) +(\d+|-) ", re.MULTILINE)


class Workload(NamedTuple):
    name: str
    speeds: list[float]  # over <<<>>>, in the order of SERIES


def read(output: str) -> tuple[str, list[Workload]]:
    heading = HEADING.search(output)
    rows = ROW.findall(output, heading.end()) if heading else []
    if not heading or not rows:
        sys.exit("chart.py: the input holds no table from the batch benchmark")
    workloads = [Workload(name, [int(times[0]) / int(t) for t in times if t != "-"]) for name, *times in rows]
    return heading[1], workloads


def text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {attributes}>{escape(words)}</text>'


def bar(x: float, y: float, length: float, colour: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{length:.1f}" height="{BAR - 1}" fill="{colour}"/>'


def draw(card: str, workloads: list[Workload]) -> str:
    scale = LONGEST_BAR / max(max(workload.speeds) for workload in workloads)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{TOP + GROUP * len(workloads)}"'
        ' font-family="sans-serif" font-size="12">',
        '<rect width="100%" height="100%" fill="white"/>',
        text(12, 22, f"Speed of a loop of steps, relative to <<<>>>, on an {card}", 'font-weight="bold"'),
    ]
    for column, (label, colour) in enumerate(SERIES):
        parts += [bar(LEFT + 90 * column, 36, BAR - 1, colour), text(LEFT + 90 * column + 16, 46, label)]
    for row, workload in enumerate(workloads):
        top = TOP + GROUP * row
        parts.append(text(LEFT - 8, top + 22, workload.name, 'text-anchor="end"'))
        for index, (speed, (_, colour)) in enumerate(zip(workload.speeds, SERIES)):
            y = top + BAR * index
            parts.append(bar(LEFT, y, speed * scale, colour))
            if index > 0:
                parts.append(text(LEFT + speed * scale + 4, y + 9, f"{speed:.2f}×", 'font-size="11"'))
    return "\n".join([*parts, "</svg>"])


if __name__ == "__main__":
    print(draw(*read(sys.stdin.read())))
