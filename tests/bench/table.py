"""A figure beside its baseline, and how both are taken and printed."""

import os
import platform
import re
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]


class Row(NamedTuple):
    what: str
    ours: float
    baseline_is: str
    baseline: float
    unit: str = "s"
    at_most: float | None = None  # ours ÷ the baseline
    faster: float | None = None  # the baseline ÷ ours

    def cells(self, judged):
        if self.faster:
            ratio = self.baseline / self.ours
            shown, target = f"{_digits(ratio)}× faster", f"≥ {self.faster:g}×"
            met = ratio >= self.faster
        else:
            ratio = self.ours / self.baseline
            shown, target = f"{ratio:.2f}×", self.at_most and f"≤ {self.at_most:g}×"
            met = target and ratio <= self.at_most
        verdict = ("met" if met else "**missed**") if target and judged else ""
        baseline = f"{_figure(self.baseline, self.unit)}, {self.baseline_is}"
        return self.what, _figure(self.ours, self.unit), baseline, shown, target or "", verdict


def _digits(value):
    return f"{value:,.0f}" if value >= 10 or isinstance(value, int) else f"{value:.1f}"


def _figure(value, unit):
    if unit == "s" and value < 1:
        value, unit = (value * 1e3, "ms") if value >= 1e-3 else (value * 1e6, "µs")
    return f"{_digits(value)} {unit}".strip()


def markdown(rows, judged=True):
    lines = [("What", "Tanteo", "Baseline", "Ratio", "Target", "Verdict")]
    lines += [row.cells(judged) for row in rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def machine():
    model = re.search(r"^model name\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return (
        f"{model[1] if model else 'Unnamed processor'}, {platform.machine()}, "
        f"{os.cpu_count()} cores, Python {platform.python_version()}."
    )


def cpu_s(function, *arguments):
    began = time.process_time()
    function(*arguments)
    return time.process_time() - began


def resident_mb(pid, figure="VmRSS"):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(rf"{figure}:\s*(\d+)", status)[1]) / 1024
