"""python -m tests.load [--quick] [--json]. docs/performance.md gives the method."""

import argparse
import asyncio
import json
import os
import platform
import sys

from tests.load import bystander, commands, history, sheets, throughput

AT_LEAST = {"interaction_ratio": 0.3}
AT_MOST = {
    "memory_ratio": 1.7,
    "requests_per_move": 1,
    "bystander_worst_ms": 100,
    "whole_class_worst_ms": 1000,
    "while_exporting_worst_ms": 1000,
    "slowest_first_reply_ms": 3000,
    "peak_memory_mb": 300,
}


async def measure(quick):
    figures = await throughput.measure(quick) | await bystander.measure() | await sheets.measure()
    if not quick:
        sizes = {"month": history.MONTH, "year": history.YEAR, "ten_times": history.TEN_TIMES}
        timed = {name: await commands.measure(size) for name, size in sizes.items()}
        figures |= {f"commands_ms_{name}": times for name, (times, _) in timed.items()}
        figures["slowest_first_reply_ms"] = max(first for times, _ in timed.values() for first, _ in times.values())
        figures["peak_memory_mb"] = max(peak for _, peak in timed.values())
    return figures | {"machine": f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"}


parser = argparse.ArgumentParser("python -m tests.load", description="Benchmark the real bot over loopback.")
parser.add_argument("--quick", action="store_true", help="fewer moves, and no table of commands")
parser.add_argument("--json", action="store_true", help="print the figures as one JSON object")
arguments = parser.parse_args()
figures = asyncio.run(asyncio.wait_for(measure(arguments.quick), 3600))
missed = [name for name, least in AT_LEAST.items() if figures[name] < least]
missed += [name for name, most in AT_MOST.items() if name in figures and figures[name] > most]
figures["missed_targets"] = missed
print(json.dumps(figures) if arguments.json else "\n".join(f"{name:36}{value}" for name, value in figures.items()))
sys.exit(1 if missed else 0)
