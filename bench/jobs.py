"""Timing whole runs of a command."""
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

Row = tuple[str, str, str]


@dataclass
class Job:
    """A command that must end with this status, having printed this text."""

    command: list[object]
    expect: str
    status: int = 0
    records: int = 1
    feed: Path | None = None  # a file to pipe in
    times: int = 1  # and how many times over
    seconds: float = float("inf")
    megabytes: float = 0

    def run(self) -> float:
        """Runs it once more, and returns that run's time."""
        feeder = None
        start = time.perf_counter()
        if self.feed:
            feeder = subprocess.Popen(["cat", *[self.feed] * self.times], stdout=subprocess.PIPE)
        done = subprocess.run(
            ["/usr/bin/time", "--format=%M", *map(str, self.command)],
            text=True,
            check=False,
            capture_output=True,
            stdin=feeder.stdout if feeder else subprocess.DEVNULL,
        )
        seconds = time.perf_counter() - start
        self.seconds = min(self.seconds, seconds)
        if done.returncode != self.status or self.expect not in done.stdout:
            sys.exit(f"{self.command} went wrong:\n{done.stdout}{done.stderr}")
        if feeder:
            feeder.communicate()
        self.megabytes = max(self.megabytes, int(done.stderr.split()[-1]) * 1024 / 1e6)
        return seconds

    @property
    def rate(self) -> float:
        return self.records / self.seconds


def race(jobs: list[Job], rounds: int) -> None:
    for _ in range(rounds):
        for job in jobs:
            job.run()


def write(path: Path, *command: object) -> Path:
    with path.open("wb") as file:
        subprocess.run(list(map(str, command)), stdout=file, check=True)
    return path
