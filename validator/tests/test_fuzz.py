"""`fuzz` finds, shrinks, saves and replays."""
import json
import os
import sys
from pathlib import Path
from typing import Any, Iterator

from support import PROGRAM, ProgramTest, Run, impulseref

# How many long or large numbers a shrunk case may keep. Lost digits and a cutoff need one. The last two show
# only at a very small angle, which the shrinker cannot rebuild from round numbers.
ODD_NUMBERS = {"through-float": 1, "inertia-shifted-through-origin": 1, "small-inertia-as-infinite": 1,
               "nearly-parallel-as-parallel": 5, "polygon-summed-about-origin": 5}
# The mistakes that only edition 2 shows, with an operation in which each does.
OF_EDITION_2 = {name: op for op, names in {
    "impulse3d": ["friction-pyramid", "one-friction-direction", "friction-rows-clamped-to-disc",
                  "friction-block-clamped-to-disc", "rotation-transposed", "local-inertia-as-world",
                  "quaternion-scalar-first", "quaternion-not-normalised"],
    "mass3d": ["cone-centroid-misplaced", "cone-inertia-about-an-end"],
    "contact3d": ["edge-axes-left-out", "depth-along-centres", "iteration-stopped-early",
                  "cylinder-as-capsule", "margin-not-taken-off", "corners-rounded-by-margin",
                  "solid-radius-ignored", "shape-rotation-inverted"],
    "cast2d": ["far-root-taken", "hit-past-the-end", "hit-behind-the-start", "fraction-is-a-length",
               "cast-normal-flipped", "cast-point-on-core", "moving-radius-ignored"],
    "cast3d": ["ray-ignores-caps"]}.items() for name in names}

# Right about circles, unless FAULT, a statement, says otherwise.
CIRCLES = """
import json, math, os, sys, time
print(json.dumps({"engine": "circles", "version": "1", "precision": "f64", "ops": ["mass2d"]}), flush=True)
for line in sys.stdin:
    case = json.loads(line)
    shape = case["in"]["shape"]
    if shape["type"] != "circle":
        print(json.dumps({"id": case["id"], "skip": "only circles"}), flush=True)
        continue
    radius, (x, y) = shape["radius"], shape["center"]
    mass = case["in"]["density"] * math.pi * radius**2
    FAULT
    print(json.dumps({"id": case["id"], "out": {"mass": mass, "centroid": [x, y]}}), flush=True)
"""


def numbers(value: Any) -> Iterator[float]:
    if isinstance(value, (dict, list)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from numbers(item)
    elif not isinstance(value, str):
        yield value


def mistaken(name: str) -> list[str]:
    return [PROGRAM, "solve", "--mistake", name]


def mistakes_of_scenes() -> list[str]:
    listed = impulseref("mistakes", "--op", "motion3d", "--format", "json").records()
    return [mistake["name"] for mistake in listed]


class FuzzTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.addCleanup(os.chdir, Path.cwd())
        os.chdir(self.folder)
        self.saved = self.folder / "impulseref-fuzz.jsonl"

    def saved_cases(self) -> list[Any]:
        return [json.loads(line) for line in self.saved.read_text().splitlines()]

    def fuzz_circles(self, fault: str, *options: object) -> Run:
        adapter = self.write("adapter.py", CIRCLES.replace("FAULT", fault))
        return impulseref("fuzz", "--count", 200, *options, "--", sys.executable, adapter)

    def test_finds_and_shrinks_every_catalogued_mistake(self) -> None:
        names = impulseref("solve", "--mistake", "?").err.split("Choose from:")[1].splitlines()[0].split()
        of_scenes = mistakes_of_scenes()
        names = [name for name in names if name not in of_scenes]
        self.assertGreaterEqual(len(names), 25)
        # Under the sanitizers all of them take a quarter of an hour; the plain run has tried each.
        for name in names[::12] if "ASAN_OPTIONS" in os.environ else names:
            with self.subTest(name):
                self.saved.unlink(missing_ok=True)
                # The first third of the cases that the default count gives.
                more = ("--edition", 2, "--op", OF_EDITION_2[name]) if name in OF_EDITION_2 else ()
                self.assertEqual(impulseref("fuzz", "--count", 640, *more, "--", *mistaken(name)).status, 1)
                case = self.saved_cases()[0]
                self.assertEqual(case["diagnosis"], name)
                odd = [n for n in numbers(case["in"]) if abs(n) > 16 or n * 8 % 1 != 0]
                self.assertLessEqual(len(odd), ODD_NUMBERS.get(name, 0), case)
                self.assertEqual(impulseref("fuzz", "--replay", self.saved, "--", *mistaken(name)).status, 1)

    def test_finds_and_shortens_scenes(self) -> None:
        for name in ("sliding-friction-pyramid", "no-gyroscopic-torque", "bounce-lost"):
            with self.subTest(name):
                self.saved.unlink(missing_ok=True)
                options = ("--op", "motion3d", "--tag", "everyday", "--count", 40)
                self.assertEqual(impulseref("fuzz", *options, "--", *mistaken(name)).status, 1)
                case = next(case for case in self.saved_cases() if case.get("diagnosis") == name)
                self.assertLess(case["in"]["samples"], 12)
                self.assertEqual(impulseref("fuzz", "--replay", self.saved, "--", *mistaken(name)).status, 1)

    def test_finds_nothing_in_the_library(self) -> None:
        for scalar in ("float", "double"):
            run = impulseref("fuzz", "--format", "json", "--", PROGRAM, "solve", "--scalar", scalar)
            self.assertEqual(run.status, 0, run.out[:2000])
            self.assertEqual(sum(run.json()["counts"].values()), 2000)
        self.assertFalse(self.saved.exists())

    def test_shrinks_a_mistake_that_is_in_no_catalogue(self) -> None:
        run = self.fuzz_circles("x += 0.37 * (y > 1)", "--tag", "everyday")
        self.assertEqual(run.status, 1)
        [case] = self.saved_cases()
        self.assertNotIn("diagnosis", case)
        self.assertEqual(case["in"]["shape"]["center"], [0, 2])
        self.assertIn(case["id"], run.out)
        rerun = impulseref("run", "--id", case["from"], "--", sys.executable, "adapter.py")
        self.assertEqual(rerun.status, 1)

    def test_shrinks_a_crash(self) -> None:
        self.fuzz_circles("if y > 1: os.abort()", "--tag", "everyday")
        [case] = self.saved_cases()
        self.assertEqual((case["verdict"], case["in"]["shape"]["center"]), ("error", [0, 2]))

    def test_saves_what_it_has_when_time_runs_out(self) -> None:
        run = self.fuzz_circles("mass *= 1.37; time.sleep(0.01)", "--tag", "everyday", "--shrink-time", 1e-9)
        self.assertIn("--shrink-time ran out", run.out)
        self.assertEqual(len(self.saved_cases()), 1)

    def test_replay_passes_once_the_engine_is_mended(self) -> None:
        run = self.fuzz_circles("mass *= 1.37")
        self.assertIn("fuzz --replay impulseref-fuzz.jsonl --", run.out)
        replay = ("fuzz", "--replay", self.saved, "--", sys.executable, "adapter.py")
        self.assertEqual(impulseref(*replay).status, 1)
        self.write("adapter.py", CIRCLES.replace("FAULT", ""))
        self.assertEqual(impulseref(*replay).status, 0)

    def test_saving_adds_to_the_file_and_repeats_nothing(self) -> None:
        for fault in ("mass *= 1.37", "x += 0.37 * (y > 1)", "mass *= 1.37"):
            self.fuzz_circles(fault, "--tag", "everyday")
        self.assertEqual(len(self.saved_cases()), 2)

    def test_will_not_save_over_another_kind_of_file(self) -> None:
        notes = self.write("notes.txt", "mine\n")
        run = self.fuzz_circles("mass *= 1.37", "--save", notes)
        self.assertEqual((run.status, notes.read_text()), (2, "mine\n"))
        self.assertIn("notes.txt:1", run.err)

    def test_replay_names_a_bad_case(self) -> None:
        circle = {"type": "circle", "center": [0, 0], "radius": -1}
        case = json.dumps({"op": "mass2d", "in": {"shape": circle, "density": 1}})
        run = impulseref("fuzz", "--replay", self.write("bad.jsonl", "\n" + case), "--", PROGRAM, "solve")
        self.assertEqual(run.status, 2)
        self.assertIn("bad.jsonl:2: in.shape.radius", run.err)

    def test_shards_merge_to_the_whole_run(self) -> None:
        rest = ("--count", 400, "--seed", 3, "--", *mistaken("no-separating-check"))
        whole = impulseref("fuzz", "--format", "json", *rest).json()["counts"]
        for shard in (1, 2):
            impulseref("fuzz", "--shard", f"{shard}/2", "--output", f"{shard}.json", *rest)
            self.assertTrue((self.folder / f"impulseref-fuzz-{shard}.jsonl").exists())
        self.assertEqual(impulseref("report", "--format", "json", "1.json", "2.json").json()["counts"], whole)
        self.assertGreater(whole["wrong"], 0)

    def test_an_adapter_that_answers_nothing_fails(self) -> None:
        self.assertEqual(impulseref("fuzz", "--", "true").status, 1)

    def test_refuses_bad_usage(self) -> None:
        for options in (("--count", 0), ("--op", "mass3d"), ("--tag", "jamming"), ("--replay", "x"),
                        ("--shrink-time", 0), ("--save", "-"), ("--save", "nowhere/x")):
            with self.subTest(options):
                self.assertEqual(self.fuzz_circles("", *options).status, 2)
