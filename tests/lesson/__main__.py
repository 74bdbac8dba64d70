"""python -m tests.lesson [--quick] [--json]. docs/performance.md gives the method."""

import argparse
import asyncio
import json
import sys
from statistics import mean

from tests.lesson import starter
from tests.lesson.lesson import run

AT_LEAST = {
    "median_sums": 75,
    "weakest_third_sums": 55,
    "starter_median_cards": 22,
    "starter_weakest_third_cards": 14,
    "checkers_median_sums": 55,
    "placed_weakest_third_win_share": 0.35,
}
AT_MOST = {"no_match_share": 0.08, "drawn_share": 0.15, "checkers_idle_share": 0.08}


async def averaged(game, seeds, placed=False):
    lessons = []
    for seed in seeds:
        lessons.append(await run(game, seed, placed=placed))
        print(f"{game}, seed {seed}: {lessons[-1]}", file=sys.stderr, flush=True)
    return {name: round(mean(lesson[name] for lesson in lessons), 3) for name in lessons[0]}


def prefixed(prefix, figures):
    return {f"{prefix}_{name}": value for name, value in figures.items()}


async def measure(quick):
    starters = [await starter.run(seed) for seed in range(1, 2 if quick else 4)]
    in_a_starter = prefixed("starter", {name: round(mean(each[name] for each in starters), 1) for name in starters[0]})
    if quick:
        return await averaged("tictac", [1]) | in_a_starter
    tictac, checkers = [await averaged(game, range(1, 4)) for game in ("tictac", "checkers")]
    placed = await averaged("tictac", range(1, 4), placed=True)
    return tictac | prefixed("checkers", checkers) | prefixed("placed", placed) | in_a_starter


parser = argparse.ArgumentParser("python -m tests.lesson", description="A simulated class plays a 25-minute lesson.")
parser.add_argument("--quick", action="store_true", help="one starter, and one lesson of Tic Math Toe")
parser.add_argument("--json", action="store_true", help="print the figures as one JSON object")
arguments = parser.parse_args()
figures = asyncio.run(measure(arguments.quick))
missed = [name for name, least in AT_LEAST.items() if name in figures and figures[name] < least]
missed += [name for name, most in AT_MOST.items() if name in figures and figures[name] > most]
figures["missed_targets"] = missed
print(json.dumps(figures) if arguments.json else "\n".join(f"{name:44}{value}" for name, value in figures.items()))
