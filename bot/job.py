"""What a worker process runs: the job in a file, which it replaces with the result or refusal."""

import pickle
import sys
from pathlib import Path

import psutil

from bot.rules.refusal import Refusal


def main() -> None:
    psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 19))  # play comes first
    parcel = Path(sys.argv[1])
    job = pickle.loads(parcel.read_bytes())
    try:
        outcome = job()
    except Refusal as refusal:
        outcome = refusal
    parcel.write_bytes(pickle.dumps(outcome))


if __name__ == "__main__":
    main()
