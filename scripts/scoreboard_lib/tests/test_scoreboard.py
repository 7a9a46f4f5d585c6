"""The scoreboard, on the real program and an engine with one known fault."""
import json
import os
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any
from unittest import mock

from .. import pages, pairs, publishing
from ..engines import ROOT, Engine, find_engines
from ..findings import Json, read_finding, read_findings
from ..program import Program
from ..reproductions import shows_a_bug
from ..scoring import Score, Share, score_engine

PROGRAM = Path(os.environ.get("IMPULSEREF", ROOT / "build" / "impulseref"))

# Gives a disc the inertia of a ball, and at its defaults a capsule twice its mass.
ENGINE = """
import json, math, os, sys
scale = 2 if "ENGINE_DEFAULTS" in os.environ else 1
print(json.dumps({"engine": "faulty", "version": "<1>", "ops": ["mass2d"], "settings": {"scale": scale}}))
for case in map(json.loads, sys.stdin):
    shape, result = case["in"]["shape"], {"skip": "only circles"}
    if shape["type"] == "circle":
        mass = case["in"]["density"] * math.pi * shape["radius"] ** 2
        result = {"out": {"mass": mass, "inertia": 0.4 * mass * shape["radius"] ** 2}}
    elif shape["type"] == "capsule":
        r, length = shape["radius"], math.dist(shape["p0"], shape["p1"])
        result = {"out": {"mass": scale * case["in"]["density"] * r * (math.pi * r + 2 * length)}}
    print(json.dumps({"id": case["id"], **result}))
"""


def mass_case(**shape: Any) -> Json:
    return {"op": "mass2d", "in": {"shape": shape, "density": 1}}


BALL = {
    "id": "ball",
    "op": "mass2d",
    "match": {
        "shapes": ["circle"]
    },
    "kind": "model",
    "title": "A <b>ball</b>",
    "cause": "It uses `2/5`.",
    "where": "engine.py",
    "case": mass_case(type="circle", center=[0, 0], radius=1)
}


class ScoringTest(unittest.TestCase):
    program: Program

    cache: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.program = Program(PROGRAM)
        cls.cache = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))

    def setUp(self) -> None:
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.root / "findings.json").write_text("{}")

    def score(self, *findings: Json) -> Score:
        engine = Engine("faulty",
                        "Faulty",
                        "source",
                        self.root, [sys.executable, "-c", ENGINE],
                        read_findings(list(findings)),
                        defaults=["mass2d"])
        return score_engine(self.program, engine, self.cache)

    def publish(self) -> Score:
        score = self.score(BALL)
        publishing.write(self.root / "README.md",
                         "before\n<!-- scoreboard -->\nstale\n<!-- /scoreboard -->\nafter\n")
        publishing.write(self.root / "docs/accuracy.md", "<!-- pairs --><!-- /pairs -->")
        publishing.write(self.root / "docs/engines/faulty.md", publishing.engine_page(score, self.program))
        publishing.write(self.root / "expected-failures.txt", score.expected_failures)
        with mock.patch.object(publishing, "pair_tables", return_value={}):
            publishing.write_shared_pages(self.root, [score], self.program)
        return score

    def test_an_explained_fault_is_published_with_got_and_want(self) -> None:
        self.assertEqual(self.publish().problems(), [])
        page = (self.root / "docs/engines/faulty.md").read_text()
        self.assertIn("got   inertia 1.25664  (-20%)\nwant  inertia 1.5708", page)
        self.assertIn(r"### A \<b\>ball", page)
        self.assertIn("| `scale` | `1` | `2` |", page)
        self.assertRegex((self.root / "README.md").read_text(),
                         r"(?s)^before\n[^\n]*\n\| Engine.*Faulty.*% of \d+ \|.*-->\nafter\n$")

    def test_the_defaults_are_scored_apart_on_the_same_cases(self) -> None:
        score = self.score(BALL)
        staged, usual = score.everyday(["mass2d"]), score.at_defaults(["mass2d"])
        self.assertGreater(staged.passed, 0)
        self.assertEqual(usual, Share(0, 0, staged.staged, staged.skipped))

    def test_a_page_is_stale_once_its_adapter_or_findings_change(self) -> None:
        for changed in ("findings.json", "main.cpp"):
            engines = [self.publish().engine]
            self.assertEqual(publishing.stale_stamps(self.root, engines, self.program), [])
            (self.root / changed).write_text("changed")
            self.assertEqual(len(publishing.stale_stamps(self.root, engines, self.program)), 4)
            (self.root / changed).write_text("{}")

    def test_an_edited_figure_or_list_is_stale(self) -> None:
        for name, old, new in (("docs/engines/faulty.md", "% of", "9% of"),
                               ("docs/engines.md", "% of", "9% of"), ("README.md", "% of", "9% of"),
                               ("expected-failures.txt", "wrong", "imprecise")):
            score = self.publish()
            self.assertEqual(publishing.stale_figures(self.root, score, self.program), [])
            (self.root / name).write_text((self.root / name).read_text().replace(old, new))
            self.assertIn(name, publishing.stale_figures(self.root, score, self.program)[0])

    def test_recorded_answers_give_the_same_report(self) -> None:
        first = self.score(BALL)
        for report in self.cache.glob("*.json"):
            report.unlink()
        recorded = first.runs["others"].answers.read_bytes()
        again = self.score(BALL)
        self.assertEqual(again.expected_failures, first.expected_failures)
        self.assertEqual(again.runs["others"].answers.read_bytes(), recorded)

    def test_an_unexplained_everyday_failure_is_a_problem(self) -> None:
        self.assertIn("no finding explains mass2d/", self.score().problems()[0])

    def test_a_finding_that_matches_nothing_is_a_problem(self) -> None:
        self.assertEqual(
            self.score(BALL, {
                **BALL, "id": "again"
            }).problems(), ["finding again matches no failure"])

    def test_a_minimal_case_must_fail(self) -> None:
        score = self.score({**BALL, "case": mass_case(type="capsule", p0=[0, 0], p1=[1, 0], radius=1)})
        self.assertEqual(score.problems(), ["finding ball has a case that does not fail"])

    def test_an_invalid_minimal_case_is_not_taken_for_a_failure(self) -> None:
        with self.assertRaisesRegex(RuntimeError, "(?s)faulty.*radius"):
            self.score({**BALL, "case": mass_case(type="circle", center=[0, 0], radius=-1)})


class FindingTest(unittest.TestCase):
    FAILURE = {
        "id": "mass2d/far/1",
        "op": "mass2d",
        "verdict": "wrong",
        "field": "inertia",
        "diagnosis": "slip",
        "relative": 0.01,
        "message": "it aborted",
        "in": {
            "density": 1,
            "friction": 0,
            "shape": {
                "parts": [{
                    "type": "polygon",
                    "radius": 1
                }]
            }
        }
    }

    def explains(self, match: Json) -> bool:
        return read_finding({**BALL, "match": match}).explains(self.FAILURE)

    def test_each_key_accepts_and_rejects(self) -> None:
        keys: list[tuple[str, Any, Any]] = [("diagnosis", "slip", "slipped"),
                                            ("diagnosis", ["x", "slip"], ["x"]), ("within", 0.01, 0.009),
                                            ("families", ["mass2d/far/"], ["mass2d/near/"]),
                                            ("fields", ["inertia"], ["mass"]),
                                            ("inputs", ["density"], ["density", "friction"]),
                                            ("message", "abort", "hung"),
                                            ("shapes", ["rounded-polygon"], ["circle"]),
                                            ("verdicts", ["wrong"], ["error"])]
        for key, holds, fails in keys:
            with self.subTest(key):
                self.assertTrue(self.explains({key: holds}))
                self.assertFalse(self.explains({key: fails}))

    def test_the_keys_of_a_cast_accept_and_reject(self) -> None:
        cast = {
            "op": "mass2d",
            "want_out": {
                "fraction": 0
            },
            "in": {
                "a": {
                    "type": "box",
                    "radius": 1
                },
                "b": {
                    "type": "sphere",
                    "radius": 0
                },
                "translation": []
            }
        }
        keys: list[tuple[str, Any, Any]] = [("ray", True, False), ("overlap", True, False),
                                            ("pair", [["sphere"], ["rounded-box"]], [["box"], ["box"]])]
        for key, holds, fails in keys:
            with self.subTest(key):
                self.assertTrue(read_finding({**BALL, "match": [{key: fails}, {key: holds}]}).explains(cast))
                self.assertFalse(read_finding({**BALL, "match": {key: fails}}).explains(cast))

    def test_a_bug_needs_its_grounds_and_its_reproduction(self) -> None:
        adapters = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (adapters / "x").mkdir()
        for grounds, lacking in (({}, "contradicts"), ({
                "contradicts": "x",
                "upstream": "x"
        }, "bugs/ball.cpp")):
            findings = [{**BALL, "kind": "bug", **grounds}]
            (adapters / "x/findings.json").write_text(
                json.dumps({
                    "name": "X",
                    "source": "",
                    "findings": findings
                }))
            with self.assertRaisesRegex(ValueError, lacking):
                find_engines(adapters, adapters)

    def test_a_consequence_has_the_kind_of_its_cause(self) -> None:
        with self.assertRaisesRegex(ValueError, "again: it follows 'ball'"):
            read_findings([BALL, {**BALL, "id": "again", "kind": "bug", "follows": "ball"}])

    def test_a_reproduction_must_print_two_numbers_that_differ(self) -> None:
        outputs = ["x: got 1, want 2", "x: got nan, want 2", "x: got 2.000001, want 2", "it crashed"]
        self.assertEqual([shows_a_bug(output) for output in outputs], [True, True, False, False])

    def test_all_keys_must_hold(self) -> None:
        self.assertFalse(self.explains({"fields": ["inertia"], "verdicts": ["error"]}))

    def test_a_misspelt_key_names_its_file(self) -> None:
        adapters = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (adapters / "x").mkdir()
        (adapters / "x/findings.json").write_text(
            json.dumps({
                "name": "X",
                "source": "",
                "findings": [{
                    **BALL, "match": {
                        "field": []
                    }
                }]
            }))
        with self.assertRaisesRegex(ValueError, "x/findings.json: ball: match has no key 'field'"):
            find_engines(adapters, adapters)

    def test_every_committed_engine_loads_and_has_its_list(self) -> None:
        engines = find_engines(ROOT / "adapters", ROOT / "build")
        self.assertGreaterEqual(len(engines), 20)
        self.assertEqual([e.key for e in engines if not (e.folder / "expected-failures.txt").exists()], [])


class PairTest(unittest.TestCase):

    def test_a_cell_has_the_worst_length_and_counts_the_failures_without_one(self) -> None:
        ray = {"a": {"type": "box"}, "b": {"type": "sphere", "radius": 0}, "translation": [3, 4, 0]}
        outs = {
            "near": {
                "fraction": 0.501
            },
            "far": {
                "fraction": 0.496
            },
            "missed": {
                "hit": False
            },
            "nan": {
                "fraction": None
            }
        }
        worst = pairs.worst_errors([{
            "id": name,
            "in": ray
        } for name in [*outs, "skipped"]],
                                   {name: {
                                       "out": {
                                           "fraction": "0.5"
                                       }
                                   }
                                    for name in [*outs, "skipped"]},
                                   {name: {
                                       "out": out
                                   }
                                    for name, out in outs.items()}, set(outs))
        self.assertEqual({pair: str(cell) for pair, cell in worst.items()}, {("ray", "box"): "2e-2 (2)"})

    def test_errors_are_written_short(self) -> None:
        self.assertEqual([str(pairs.Worst(error)) for error in (None, 0, 3, 40, 2e-7, 1e-16)],
                         ["–", "0", "3", "4e1", "2e-7", "1e-16"])


class PageTest(unittest.TestCase):

    def test_a_share_has_its_denominator_and_is_never_rounded_up_to_all(self) -> None:
        cells = pages.ENVIRONMENT.from_string("{% from 'parts.j2' import shares %}{{ shares(share) }}")
        self.assertEqual(cells.render(share=Share(9999, 10000, 10000, 5)), "99% of 10,000 | 100%")

    def test_text_stays_text(self) -> None:
        row = pages.ENVIRONMENT.from_string("{{ text }} {{ text | prose | cell }}")
        self.assertEqual(row.render(text="<a>|`*|`"), r"\<a\>\|\`\*\|\` \<a\>\|`*\|`")

    def test_a_readme_without_markers_is_refused(self) -> None:
        with self.assertRaisesRegex(ValueError, "README.md"):
            publishing.with_section("no markers", "README.md", "table")
