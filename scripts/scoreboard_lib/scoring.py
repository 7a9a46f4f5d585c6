"""An engine's shares, and its failures sorted among its findings."""
import json
import subprocess
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterable

from .engines import Engine
from .findings import Finding, Json
from .program import FAILING, Program, as_lines, records_of
from .runs import SCENES, Run, run_engine

SHOWN_FAILURES = 12


@dataclass
class Share:
    passed: int
    close: int  # within 1%
    staged: int
    skipped: int

    @staticmethod
    def of(groups: Iterable[Json]) -> "Share":
        """The sum of some groups of a report, each with its `counts` and `within`."""
        total: Counter[str] = Counter()
        for group in groups:
            total.update(group["counts"], close=group["within"]["1e-2"], all=sum(group["counts"].values()))
        return Share(total["pass"], total["close"], total["all"] - total["skipped"], total["skipped"])


def is_grave(failure: Json) -> bool:
    """An everyday failure that is off by more than 1%, or has no number to measure."""
    return bool(failure.get("everyday")) and not (failure.get("relative") or 1) <= 0.01


@dataclass
class FindingFailures:
    finding: Finding
    minimal: Json | None  # the report's entry for the finding's own case, if that failed
    failures: list[Json] = field(default_factory=list)

    @property
    def everyday(self) -> int:
        return sum(failure.get("everyday", False) for failure in self.failures)

    @property
    def grave(self) -> int:
        return sum(map(is_grave, self.failures))

    @property
    def example(self) -> Json | None:
        """Its own case, or else the shortest of its gravest failures."""
        if self.minimal or not self.failures:
            return self.minimal
        return min(self.failures, key=lambda f: (not is_grave(f), len(json.dumps(f["in"])), f["id"]))


@dataclass
class Score:
    engine: Engine
    runs: dict[str, Run]
    explained: list[FindingFailures]
    unexplained: list[Json]

    @property
    def reports(self) -> list[Json]:
        """Together they cover the corpus once."""
        return [run.report for name, run in self.runs.items() if name != "defaults"]

    @property
    def name(self) -> str:
        """With its version, in brackets if that names a binding."""
        name, version = self.engine.name, self.reports[0]["version"]
        return f"{name} ({version})" if " " in version else f"{name} {version}"

    @property
    def ops(self) -> list[str]:
        return list(dict.fromkeys(op for report in self.reports for op in report["operations"]))

    @property
    def formula_ops(self) -> list[str]:
        return [op for op in self.ops if op not in SCENES]

    @property
    def scene_ops(self) -> list[str]:
        return [op for op in self.ops if op in SCENES]

    @property
    def dimensions(self) -> str:
        """By its scenes, if it has any: a 3D solver can also be given a planar impact."""
        return ", ".join(sorted({op[-2:].upper() for op in self.scene_ops or self.ops}))

    def groups(self, ops: list[str], parts: Iterable[str]) -> list[Json]:
        reports = [self.runs[part].report["operations"] for part in parts if part in self.runs]
        return [report[op] for report in reports for op in ops if op in report]

    def all_cases(self, ops: list[str]) -> Share:
        return Share.of(self.groups(ops, self.runs.keys() - {"defaults"}))

    def everyday(self, ops: list[str]) -> Share:
        groups = self.groups(ops, self.runs.keys() - {"defaults"})
        return Share.of(group["everyday"] for group in groups if group.get("everyday"))

    def game_step(self, ops: list[str]) -> Share:
        return Share.of(self.groups(ops, ["game-step"]))

    def at_defaults(self, ops: list[str]) -> Share:
        """Everyday cases. An operation that no default changes counts as it was staged."""
        unchanged = self.groups([op for op in ops if op not in self.engine.defaults], ["queries", "others"])
        return Share.of([*self.groups(ops, ["defaults"]), *(group["everyday"] for group in unchanged)])

    @property
    def settings(self) -> list[tuple[str, object, object]]:
        """Each setting of the formulas: as staged, and in the run at the defaults."""
        staged = self.reports[0].get("settings") or {}
        usual = self.runs["defaults"].report["settings"] if "defaults" in self.runs else staged
        return [(name, value, usual[name]) for name, value in staged.items() if name != "scenes"]

    @property
    def scene_settings(self) -> Json:
        return dict((self.reports[0].get("settings") or {}).get("scenes", {}))

    @property
    def skip_reasons(self) -> list[tuple[str, int]]:
        results = (result for report in self.reports for result in report["results"])
        reasons = Counter(result.get("message", "") for result in results if result["verdict"] == "skipped")
        return sorted(reasons.items(), key=lambda entry: (-entry[1], entry[0]))

    @property
    def untraced(self) -> list[Json]:
        return list(filter(is_grave, self.unexplained))

    @property
    def expected_failures(self) -> str:
        lines = {
            line
            for name, run in self.runs.items() if name != "defaults" for line in run.listed_failures
        }
        return "".join(line + "\n"
                       for line in sorted(lines, key=lambda line: (not line.startswith("#"), line)))

    def problems(self) -> list[str]:
        """Whatever makes its page incomplete."""
        problems = []
        if self.all_cases(self.ops).passed == 0:
            problems.append("nothing passed: " + self.reports[0]["summary"])
        for entry in self.explained:
            if not entry.failures:
                problems.append(f"finding {entry.finding.id} matches no failure")
            if entry.finding.case and entry.minimal is None:
                problems.append(f"finding {entry.finding.id} has a case that does not fail")
        for failure in self.untraced[:SHOWN_FAILURES]:
            details = " ".join(failure[key] for key in ("verdict", "field", "diagnosis", "message")
                               if key in failure)
            problems.append(f"no finding explains {failure['id']} ({details})")
        if len(self.untraced) > SHOWN_FAILURES:
            problems.append(f"nor {len(self.untraced) - SHOWN_FAILURES} more everyday failures")
        return problems


def judge_minimal_cases(program: Program, engine: Engine) -> dict[str, Json]:
    """The report's entries for those findings' own cases that the engine got wrong, by the finding's id."""
    cases = {finding.id: {**finding.case, "id": finding.id} for finding in engine.findings if finding.case}
    if not cases:
        return {}
    answers = subprocess.run(engine.command,
                             input=as_lines(cases.values()),
                             capture_output=True,
                             encoding="utf-8",
                             timeout=300,
                             check=False).stdout
    logged = [{**cases.get(record.get("id", ""), {}), **record} for record in records_of(answers)]
    try:
        report = json.loads(program.call(["check", "--format", "json"], as_lines(logged)))
    except RuntimeError as error:
        raise RuntimeError(f"{engine.key}: cannot judge the cases in findings.json: {error}") from None
    return {entry["id"]: entry for entry in report["results"] if entry["verdict"] in FAILING}


def score_engine(program: Program, engine: Engine, cache: Path) -> Score:
    minimal = judge_minimal_cases(program, engine)
    score = Score(engine, run_engine(program, engine, cache),
                  [FindingFailures(finding, minimal.get(finding.id)) for finding in engine.findings], [])
    for entry in (entry for report in score.reports for entry in report["results"]):
        if entry["verdict"] in FAILING:
            case = program.cases.get(entry["id"], {})
            failure = {
                "op": None,
                **entry, "in": case.get("in", {}),
                "want_out": entry.get("case", {}).get("want") or {}
            }
            kinds = (kind.failures for kind in score.explained if kind.finding.explains(failure))
            next(kinds, score.unexplained).append(failure)
    return score
