"""Measured figures beside their goals, and the table in which the tools print them."""

from collections.abc import Iterable
from typing import NamedTuple


class Row(NamedTuple):
    figure: str
    measured: str
    goal: str
    met: bool


def print_table(rows: Iterable[Row]) -> int:
    """Print each row as it comes, in Markdown. The exit code is 1 for a miss, or for no rows."""
    print("| figure | measured | goal |\n| --- | --- | --- |", flush=True)
    met = []
    for row in rows:
        met.append(row.met)
        verdict = "" if row.met else " (**missed**)"
        print(f"| {row.figure} | {row.measured} | {row.goal}{verdict} |", flush=True)
    return 0 if met and all(met) else 1
