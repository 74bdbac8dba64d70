"""python -m tests.load [--quick] [--json]"""

import argparse
import asyncio
import json

from tests.load.benchmark import measure

parser = argparse.ArgumentParser("python -m tests.load", description="Benchmark the real bot over loopback.")
parser.add_argument("--quick", action="store_true", help="fewer moves, and no large databases")
parser.add_argument("--json", action="store_true", help="print the figures as one JSON object")
arguments = parser.parse_args()
figures = asyncio.run(asyncio.wait_for(measure(arguments.quick), 1800))
print(json.dumps(figures) if arguments.json else "\n".join(f"{name:36}{value}" for name, value in figures.items()))
