"""Installs and builds the engines, runs each through the golden corpus, and writes docs/engines.md, a page
for each engine in docs/engines/, and the tables in README.md and docs/accuracy.md.

Exits with 1 if an everyday failure that is off by more than 1% matches no finding, a finding matches no
failure, or a bug does not reproduce. adapters/README.md describes findings."""
import argparse
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import building, publishing
from .engines import ADAPTERS, ROOT, Engine, find_engines
from .program import Program
from .reproductions import reproduction_problems
from .scoring import Score, score_engine

CACHE = ROOT / "build" / "scoreboard"
REFRESH = "To refresh the pages and lists: scripts/scoreboard --write-expected-failures"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only",
                        action="append",
                        metavar="ENGINE",
                        help="run this engine, and write only its own page")
    parser.add_argument("--write-expected-failures",
                        action="store_true",
                        help="also rewrite each engine's expected-failures.txt")
    parser.add_argument("--check",
                        action="store_true",
                        help="build and write nothing, and exit with 1 if a page is stale: by its stamp, or "
                        "with --only by running that engine")
    parser.add_argument("--no-build", action="store_true", help="install and build nothing")
    parser.add_argument("--program", type=Path, help="use this impulseref, and do not build one")
    parser.add_argument("--adapters",
                        type=Path,
                        default=ROOT / "build" / "engines",
                        metavar="FOLDER",
                        help="where the C++ adapters are built (default: build/engines)")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="engines to run at once")
    return parser.parse_args()


def choose(engines: list[Engine], only: list[str] | None) -> list[Engine]:
    keys = [engine.key for engine in engines]
    if unknown := set(only or []) - set(keys):
        raise ValueError(f"no engine is called {min(unknown)!r}; there are: {', '.join(keys)}")
    return [engine for engine in engines if only is None or engine.key in only]


def check(engines: list[Engine], program: Program, measure: bool) -> int:
    if measure:
        with tempfile.TemporaryDirectory() as cache:
            scores = [score_engine(program, engine, Path(cache)) for engine in engines]
        problems = [problem for score in scores for problem in publishing.stale_figures(ROOT, score, program)]
    else:
        problems = publishing.stale_stamps(ROOT, engines, program)
    print("\n".join([*problems, REFRESH]) if problems else "The pages are current.")
    return 1 if problems else 0


def refresh(engines: list[Engine], program: Program, options: argparse.Namespace) -> int:

    def measure(engine: Engine) -> tuple[Score, list[str]]:
        score = score_engine(program, engine, CACHE)
        problems = score.problems() + reproduction_problems(engine, options.adapters)
        publishing.write(ROOT / publishing.page_of(engine), publishing.engine_page(score, program))
        if options.write_expected_failures:
            publishing.write(engine.folder / "expected-failures.txt", score.expected_failures)
        share = score.all_cases(score.ops)
        print(
            f"{engine.key:<10} {share.passed:>6} of {share.staged:>6} pass {share.skipped:>6} skipped"
            f" {len(engine.findings):>3} findings {len(score.untraced):>5} not traced",
            *(f"\n  {engine.key}: {problem}" for problem in problems),
            flush=True)
        return score, problems

    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(options.jobs) as pool:
        measured = list(pool.map(measure, engines))
    if not options.only:
        publishing.write_shared_pages(ROOT, [score for score, _ in measured], program)
    return 1 if any(problems for _, problems in measured) else 0


def scoreboard(options: argparse.Namespace) -> int:
    engines = choose(find_engines(ADAPTERS, options.adapters), options.only)
    if not options.no_build and not options.check:
        if not options.program:
            building.build_program()
        building.build_engines(engines, options.adapters)
    program = Program(options.program or ROOT / "build" / "impulseref")
    return check(engines, program, bool(options.only)) if options.check else refresh(
        engines, program, options)


def main() -> int:
    try:
        return scoreboard(parse_arguments())
    except (OSError, RuntimeError, ValueError, subprocess.SubprocessError) as error:
        print(f"scoreboard: {error}", file=sys.stderr)
        return 2
