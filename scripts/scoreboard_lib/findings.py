"""A finding is one kind of failure with its cause, and a rule for which failures are of that kind."""
from dataclasses import dataclass
from typing import Any, Callable

Json = dict[str, Any]

KINDS = ("bug", "model", "documented approximation", "undocumented approximation", "lost precision")


def shape_types(value: Any) -> set[str]:
    """Of every shape anywhere in a case's input."""
    if isinstance(value, list):
        return {name for item in value for name in shape_types(item)}
    if not isinstance(value, dict):
        return set()
    names = shape_types(list(value.values()))
    if "type" in value:
        names.add(value["type"])
        if value["type"] in ("polygon", "box", "hull") and value.get("radius", 0) > 0:
            names.add("rounded-" + value["type"])
        if value["type"] == "hull" and len(value["vertices"]) == 3:
            names.add("triangle")
    return names


def is_ray(given: Json) -> bool:
    return "translation" in given and given["b"]["type"] in ("circle", "sphere") and given["b"]["radius"] == 0


def is_pair(sides: list[list[str]], failure: Json) -> bool:
    a, b = (shape_types(failure["in"].get(key)) for key in "ab")
    return any(not a.isdisjoint(first) and not b.isdisjoint(second) for first, second in (sides, sides[::-1]))


def starts_in_overlap(failure: Json) -> bool:
    want = failure["want_out"]
    return float(want.get("distance", want.get("fraction", 1))) <= 0


def is_diagnosed(names: str | list[str], failure: Json) -> bool:
    return bool(failure.get("diagnosis") in ([names] if isinstance(names, str) else names))


def is_within(bound: float, failure: Json) -> bool:
    return failure.get("relative") is not None and bool(failure["relative"] <= bound)


# For each key of `match`: does its value hold of a failure (an entry of the JSON report, plus the
# case's `in`, and its answer as `want_out`)?
TESTS: dict[str, Callable[[Any, Json], bool]] = {
    "diagnosis": is_diagnosed,
    "families": lambda prefixes, failure: str(failure["id"]).startswith(tuple(prefixes)),
    "fields": lambda fields, failure: failure.get("field") in fields,
    "inputs": lambda keys, failure: all(failure["in"].get(key) for key in keys),
    "message": lambda text, failure: text in failure.get("message", ""),
    "overlap": lambda wanted, failure: starts_in_overlap(failure) is wanted,
    "pair": is_pair,
    "ray": lambda wanted, failure: is_ray(failure["in"]) is wanted,
    "shapes": lambda types, failure: not shape_types(failure["in"]).isdisjoint(types),
    "verdicts": lambda verdicts, failure: failure["verdict"] in verdicts,
    "within": is_within,
}


@dataclass
class Finding:
    id: str
    ops: list[str]
    match: list[Json]  # any one of these
    kind: str
    title: str
    cause: str
    where: str
    case: Json | None
    follows: str  # the finding of which this is a consequence
    contradicts: str
    upstream: str

    def explains(self, failure: Json) -> bool:
        return failure["op"] in self.ops and any(
            all(TESTS[key](value, failure) for key, value in rule.items()) for rule in self.match)


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def read_finding(data: Json) -> Finding:
    finding = Finding(data["id"], as_list(data["op"]), as_list(data["match"]), data["kind"], data["title"],
                      data["cause"], data["where"], data.get("case"), data.get("follows", ""),
                      data.get("contradicts", ""), data.get("upstream", ""))
    if finding.kind not in KINDS:
        raise ValueError(f"{finding.id}: kind must be one of: {', '.join(KINDS)}")
    if unknown := {key for rule in finding.match for key in rule} - TESTS.keys():
        raise ValueError(f"{finding.id}: match has no key {min(unknown)!r}; it has {', '.join(TESTS)}")
    if finding.case and finding.case.get("op") not in finding.ops:
        raise ValueError(f"{finding.id}: its case is not a {' or '.join(finding.ops)}")
    if finding.kind == "bug" and not finding.follows and not (finding.contradicts and finding.upstream):
        raise ValueError(f"{finding.id}: a bug must say what it `contradicts`, and how it stands `upstream`")
    return finding


def read_findings(data: list[Json]) -> list[Finding]:
    findings = [read_finding(entry) for entry in data]
    kinds = {finding.id: finding.kind for finding in findings if not finding.follows}
    for finding in findings:
        if finding.follows and kinds.get(finding.follows) != finding.kind:
            raise ValueError(f"{finding.id}: it follows {finding.follows!r}, which is no {finding.kind} here")
    return findings
