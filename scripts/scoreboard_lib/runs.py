"""Runs an engine through the corpus in a few parts, and keeps each part's answers and report.

Answers are used again while the adapter and the cases are the same, and reports while the program is too."""
import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from .engines import Engine, digest
from .findings import Json
from .program import Program, records_of

SCENES = ("motion2d", "motion3d")
QUERIES = ("contact2d", "contact3d", "cast2d", "cast3d")
AT_DEFAULTS = ["env", "ENGINE_DEFAULTS=1"]


@dataclass
class Part:
    name: str
    ops: list[str]
    options: list[str]


@dataclass
class Run:
    report: Json
    listed_failures: list[str]  # as lines of expected-failures.txt
    answers: Path


def hello_of(engine: Engine) -> Json:
    done = subprocess.run(engine.command, input="", capture_output=True, encoding="utf-8", timeout=300)
    if not records_of(done.stdout):
        raise RuntimeError(f"{engine.key}: the adapter says no hello:\n{done.stderr[-2000:]}")
    return records_of(done.stdout)[0]


def parts_of(engine: Engine, program: Program) -> list[Part]:
    supported = hello_of(engine)["ops"]
    ops = [op for op in program.operations if op in supported]
    scenes = [op for op in ops if op in SCENES]
    parts = [
        Part("scenes", scenes, ["--exclude-tag", "game-step"]),
        Part("game-step", scenes, ["--tag", "game-step"]),
        Part("queries", [op for op in ops if op in QUERIES], []),
        Part("others", [op for op in ops if op not in SCENES + QUERIES], []),
        Part("defaults", [op for op in ops if op in engine.defaults], ["--tag", "everyday"])
    ]
    return [part for part in parts if part.ops]


def run_part(program: Program, engine: Engine, part: Part, cache: Path) -> Run:
    key = digest([engine.adapter_digest(), *part.options, *(program.case_digests[op] for op in part.ops)])
    stem = cache / f"{engine.key}.{part.name}.{key}"
    answers, complete = Path(f"{stem}.jsonl"), Path(f"{stem}.complete")
    report, listed = Path(f"{stem}.{program.own_digest}.json"), Path(f"{stem}.{program.own_digest}.txt")
    if not report.exists():
        adapter = [sys.executable, str(Path(__file__).with_name("replay.py")), str(answers)]
        if not complete.exists():
            for outdated in cache.glob(f"{engine.key}.{part.name}.*"):
                outdated.unlink()
            adapter = [
                *AT_DEFAULTS * (part.name == "defaults"), "bash", "-o", "pipefail", "-c",
                '"$@" | tee -a "$0"',
                str(answers), *engine.command
            ]
        text = program.call([
            "run", "--edition", "2", "--format", "json", "--timeout", "120", "--op", ",".join(part.ops),
            *part.options, "--write-expected-failures",
            str(listed), "--", *adapter
        ])
        found = json.loads(text)
        if found["truncated"]:
            raise RuntimeError(f"{engine.key}: the report leaves out {found['unlisted']} results, so they "
                               "cannot all be accounted for")
        if len(answers_in(answers)) == sum(found["counts"].values()):
            complete.touch()
        report.write_text(text, encoding="utf-8")
    return Run(json.loads(report.read_bytes()), listed.read_text(encoding="utf-8").splitlines(), answers)


def answers_in(path: Path) -> dict[str, Json]:
    return {record["id"]: record for record in records_of(path.read_text(encoding="utf-8")) if "id" in record}


def run_engine(program: Program, engine: Engine, cache: Path) -> dict[str, Run]:
    return {part.name: run_part(program, engine, part, cache) for part in parts_of(engine, program)}
