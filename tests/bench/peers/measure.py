"""What the peers' scripts share: the request, and how a round is measured."""

import json
import os
import sys
from collections.abc import Callable
from pathlib import Path

BASE_URL = sys.argv[1]
MODEL = "gpt-4o-mini"
SYSTEM = "You design systems. " * 50
REQUEST = "A shop with search, checkout and order tracking, for 10,000 orders a day."


def cpu_ms(process: int) -> float:
    """A process's user and system time, read as the suite's is."""
    fields = Path(f"/proc/{process}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) * 1000 / os.sysconf("SC_CLK_TCK")


def measure(work: Callable[[], str], count: int, process: int, calls_each: int = 1) -> None:
    """Warms up, runs `work`, and prints what `process` spent on each run."""

    def repeat(times: int) -> None:
        for _ in range(times):
            if "Orders DB" not in work():
                sys.exit("the reply is not the stand-in's")

    repeat(count // 6)
    before = cpu_ms(process)
    repeat(count)
    pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
    figures = {
        "cpu_ms": (cpu_ms(process) - before) / count,
        "rss_mib": pages * os.sysconf("SC_PAGE_SIZE") / 2**20,
        "calls": (count + count // 6) * calls_each,
    }
    print(json.dumps(figures))
