"""schema.json takes what we write and refuses what is malformed."""
import copy
import json
import unittest
from typing import Any

from jsonschema import Draft202012Validator

from corpus_files import FOLDER, families

SCHEMA = json.loads((FOLDER / "schema.json").read_text())
KINDS = ("case", "golden", "result", "logged", "hello")


def is_a(kind: str, record: Any) -> bool:
    return bool(Draft202012Validator({"$ref": f"#/$defs/{kind}", "$defs": SCHEMA["$defs"]}).is_valid(record))


def is_record(record: Any) -> bool:
    return bool(Draft202012Validator(SCHEMA).is_valid(record))


def changed(family: str, path: str, value: Any) -> Any:
    """The family's first record, with the value at a dotted path replaced, or removed if it is None."""
    record = copy.deepcopy(families()[family][0])
    *parents, last = path.split(".")
    owner = record
    for key in parents:
        owner = owner[key]
    if value is None:
        del owner[last]
    else:
        owner[last] = value
    return record


class SchemaTest(unittest.TestCase):
    def test_is_a_schema(self) -> None:
        Draft202012Validator.check_schema(SCHEMA)

    def test_takes_every_family(self) -> None:
        for records in families().values():
            for record in records[:3] + records[-1:]:
                self.assertTrue(is_a("golden", record), record["id"])

    def test_tells_the_kinds_apart(self) -> None:
        firsts = {records[0]["op"]: records[0] for records in families().values()}
        self.assertCountEqual(firsts, SCHEMA["$defs"]["op"]["enum"])
        for golden in firsts.values():
            case = {key: golden[key] for key in ("id", "op", "in")}
            for record, kinds in (
                    (golden, ["case", "golden"]), (case, ["case"]),
                    ({"id": "x", "out": golden["want"]}, ["result"]),
                    ({"id": "x", "skip": "why"}, ["result"]), ({"id": "x", "error": "why"}, ["result"]),
                    ({"op": case["op"], "in": case["in"], "out": golden["want"], "frame": 7}, ["logged"]),
                    ({"engine": "x", "precision": "f32", "ops": [case["op"]], "settings": {}}, ["hello"]),
                    ({"engine": "x", "edition": 2}, ["hello"])):
                self.assertEqual([kind for kind in KINDS if is_a(kind, record)], kinds, record)
                self.assertTrue(is_record(record))

    def test_refuses_malformed_cases(self) -> None:
        for family, path, value in (
                ("mass2d/circle", "in.shape.radius", -1), ("mass2d/circle", "in.shape.centre", [0, 0]),
                ("mass2d/circle", "in.density", None), ("mass2d/circle", "op", "mass3d"),
                ("mass2d/circle", "want.mass", 3.14), ("mass2d/circle", "want.mass", "pi"),
                ("mass2d/circle", "scale", None),
                ("mass2d/polygon/box", "in.shape.vertices", [[0, 0], [1, 1]]),
                ("impulse2d/generic", "in.normal", [0, 0]), ("impulse2d/generic", "in.restitution", 1.5),
                ("impulse2d/generic", "in.law", "coulomb"), ("impulse2d/generic", "in.a.velocity", [1, 2, 3]),
                ("collide2d/generic", "in.combine", "sum"), ("impulse3d/generic", "in.a.inertia", 1),
                ("impulse3d/stored/generic", "in.a.inertia", [1, -1, 1]),
                ("impulse3d/stored/generic", "in.a.inertia", [1, [0, 1, 0], 1]),
                ("impulse3d/friction/sliding", "in.law", "poisson"),
                ("simultaneous3d/edge", "in.friction", 0.5),
                ("contact3d/skew", "in.a.type", "mesh"), ("cast3d/ray/cone", "in.translation", [1, 2]),
                ("mass3d/hull/generic", "in.shape.vertices", []), ("cast2d/grazing", "want.hit", "1"),
                ("mass3d/box/tilted", "in.shape.rotation", [0] * 4)):
            self.assertFalse(is_record(changed(family, path, value)), (path, value))

    def test_refuses_malformed_replies(self) -> None:
        records: list[Any] = [{}, [], {"id": "x"}, {"out": {"mass": 1}}, {"id": "x", "out": {}},
                              {"id": "x", "out": {"mas": 1}}, {"id": "x", "out": {"mass": 1}, "skip": "why"},
                              {"engine": "x", "precision": "half"}, {"engine": "x", "edition": 0}]
        for record in records:
            self.assertFalse(is_record(record), record)

    def test_takes_records_from_an_independent_writer(self) -> None:
        for name in ("right-f32.jsonl", "right-f64.jsonl"):
            for line in (FOLDER / "tests" / "oracle" / name).read_text().splitlines():
                self.assertTrue(is_record(json.loads(line)), line)
