"""The impulseref program and its corpus."""
import json
import subprocess
from functools import cached_property
from pathlib import Path
from typing import Iterable

from .engines import digest
from .findings import Json

FAILING = ("imprecise", "wrong", "error", "missing")


def as_lines(records: Iterable[Json]) -> str:
    return "".join(json.dumps(record) + "\n" for record in records)


def records_of(text: str) -> list[Json]:
    return [json.loads(line) for line in text.splitlines() if line.startswith("{")]


class Program:

    def __init__(self, path: Path) -> None:
        self.path = path
        self.cases: dict[str, Json] = {
            case["id"]: case
            for case in records_of(self.call(["cases", "--edition", "2"]))
        }
        self.operations: list[str] = list(dict.fromkeys(case["op"] for case in self.cases.values()))
        self.case_digests = {
            op: digest([as_lines(case for case in self.cases.values() if case["op"] == op)])
            for op in self.operations
        }

    @cached_property
    def own_digest(self) -> str:
        return digest([self.path.read_bytes()])

    @cached_property
    def everyday(self) -> list[Json]:
        return records_of(self.call(["cases", "--edition", "2", "--tag", "everyday"]))

    def call(self, arguments: list[str], stdin: str = "") -> str:
        done = subprocess.run([str(self.path), *arguments],
                              input=stdin,
                              capture_output=True,
                              encoding="utf-8",
                              errors="replace",
                              check=False)
        if done.returncode not in (0, 1) or not done.stdout:  # 1 only means that something failed
            raise RuntimeError(
                f"impulseref {' '.join(arguments)} exited with {done.returncode}:\n{done.stderr[-2000:]}")
        return done.stdout

    def solve(self, cases: list[Json], *options: str) -> dict[str, Json]:
        """Each case's result, by its id."""
        records = records_of(self.call(["solve", *options], as_lines(cases)))
        return {record["id"]: record for record in records if "id" in record}
