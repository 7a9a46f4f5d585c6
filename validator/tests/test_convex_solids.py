"""Contacts and masses of convex solids, and meshes as they are exported, from the command line."""
import json
import math
import random
from typing import Any

from samples import check, counts, solved
from support import PROGRAM, ProgramTest, impulseref, lines
from textbook_queries import box_contact

CUBE = {"type": "box", "center": [0, 0, 0], "half_extents": [1, 1, 1]}
CAN = {"type": "cylinder", "p0": [0, -3, 0], "p1": [0, 3, 0], "radius": 1}
GROUND = {"type": "plane", "point": [5, 0, 5], "normal": [0, 2, 0]}


def ball(center: list[float], radius: float) -> Any:
    return {"type": "sphere", "center": center, "radius": radius}


def contact(a: Any, b: Any, **out: Any) -> Any:
    return {"op": "contact3d", "in": {"a": a, "b": b}, **({"out": out} if out else {})}


def mass(shape: Any, **out: Any) -> Any:
    return {"op": "mass3d", "in": {"shape": shape, "density": 1}, **({"out": out} if out else {})}


def answer(case: Any, *options: object) -> Any:
    run = impulseref("solve", *options, stdin=lines([case]))
    assert run.status == 0, run.err
    return run.records()[-1]["out"]


def verdict(record: Any, *options: object) -> str:
    [name] = counts(check(lines([record]), *options))
    return name


def refusal(case: Any) -> str:
    run = impulseref("solve", stdin=lines([case]))
    assert run.status == 2, run.out
    return run.err


def on_a_sphere(count: int, seed: int) -> list[list[float]]:
    draw = random.Random(seed)
    points = [[draw.gauss(0, 1) for _ in "xyz"] for _ in range(count)]
    return [[x / math.hypot(*p) for x in p] for p in points]


class Answers(ProgramTest):
    def test_distances_that_can_be_worked_by_hand(self) -> None:
        cone = {"type": "cone", "p0": [0, 0, 0], "p1": [0, 4, 0], "radius": 3}
        egg = {"type": "ellipsoid", "center": [0, 0, 0], "radii": [3, 2, 1]}
        pairs = [
            (CUBE, {**CUBE, "center": [3, 4, 4]}, "3"), (CUBE, {**CUBE, "center": [0, 2, 0]}, "0"),
            ({**CUBE, "half_extents": [2, 2, 2]}, CUBE, "-3"),
            ({**CUBE, "radius": 0.5}, ball([4, 5, 0], 1), "3.5"), (CAN, ball([4, 7, 0], 1), "4"),
            (CAN, ball([0, 0, 0], 0.25), "-1.25"), (CAN, {**CAN, "radius": 0.5}, "-1.5"),
            (cone, ball([0, 2, 0], 0), "-1.2"), (egg, egg, "-2"),
            (CAN, {**CUBE, "center": [1, 0, 1]}, "-1"),
            ({**egg, "radii": [1, 3, 1]}, {**CUBE, "center": [1, 1, 1]}, "-1"),
            ({**egg, "radii": [2, 3, 2]}, ball([0, 0, 0], 1), "-3"),
            (GROUND, {"type": "cylinder", "p0": [0, 1, 0], "p1": [4, 4, 0], "radius": 2}, "-0.6"),
            ({"type": "hull", "vertices": [[1, 1, 1]] * 3}, GROUND, "1"),
            ({"type": "hull", "vertices": [[0, 0, 0], [1, 0, 0], [0, 0, 1]]}, ball([0.25, 0, 0.25], 0), "0")]
        for a, b, distance in pairs:
            for first, second in ((a, b), (b, a)):
                self.assertEqual(answer(contact(first, second))["distance"], distance, (first, second))

    def test_cylinders_on_one_axis_but_for_rounding_are_certified(self) -> None:
        def along(low: float, high: float, radius: float) -> Any:
            ends = [[0.3 + s * x for x in (2 / 7, 3 / 7, 6 / 7)] for s in (low, high)]
            return {"type": "cylinder", "p0": ends[0], "p1": ends[1], "radius": radius}

        case = contact(along(-3, 3.1, 1), along(-2.2, 2.7, 0.5))
        found = answer(case)
        self.assertAlmostEqual(float(found["distance"]), -1.5, places=14)
        wide = answer(case, "--scalar", "long-double")
        self.assertEqual(verdict({**case, "out": wide}), "pass")
        self.assertEqual(verdict({**case, "out": found}, "--precision", 120), "pass")
        self.assertEqual(verdict({**case, "out": {"distance": -1.5 + 1e-12}}), "imprecise")

    def test_hulls_of_thousands_of_points(self) -> None:
        a, b = ({"type": "hull", "vertices": on_a_sphere(1000, seed)} for seed in (1, 2))
        for x in (0.01, 1.9, 2.5):
            case = contact(a, {**b, "center": [x, 0, 0], "rotation": [1, 2, 3, 4]})
            self.assertAlmostEqual(float(answer(case)["distance"]), x - 2, delta=0.04)
            self.assertEqual(verdict({**case, "out": answer(case, "--scalar", "double")}), "pass")
        volume = float(answer(mass({"type": "hull", "vertices": on_a_sphere(10_000, 3)}))["mass"])
        self.assertTrue(0.998 < volume / (4 * math.pi / 3) < 1)

    def test_the_library_passes_at_more_digits(self) -> None:
        for scalar in ("long-double", "mp50"):
            run = impulseref("run", "--id", "contact3d/convex/textbook", "--id", "cast3d/textbook", "--id",
                             "contact3d/cylinder/rim-on-rim/1", "--id", "mass3d/hull/untidy/1", "--format",
                             "json", "--", PROGRAM, "solve", "--scalar", scalar)
            self.assertEqual(counts(run), {"pass": 20}, scalar)

    def test_a_posed_hull_in_a_compound(self) -> None:
        corners = [[x, y, z] for x in (0, 2) for y in (0, 4) for z in (0, 6)]
        brick = {"type": "hull", "vertices": corners, "center": [2, -1, -3], "rotation": [0, 0, 1, 1]}
        box = {"type": "box", "center": [0, 0, 0], "half_extents": [2, 1, 3]}
        self.assertEqual(answer(mass(brick)), answer(mass(box)))
        self.assertEqual(
            answer(mass({"type": "compound", "parts": [CAN, {"type": "compound", "parts": [brick]}]})),
            answer(mass({"type": "compound", "parts": [CAN, box]})))

    def test_bad_input_is_refused_by_name(self) -> None:
        mesh = {"type": "mesh", "vertices": [[0, 0, 0]], "triangles": []}
        refused = [
            (contact({"type": "hull", "vertices": []},
                     CUBE), "in.a.vertices: a hull needs at least one point"),
            (mass({**CAN, "type": "cone", "p1": CAN["p0"]}), "in.shape.p1: the cone has no height"),
            (contact(CUBE, {**CAN, "p1": CAN["p0"]}), "in.b.p1: the cylinder has no height"),
            (contact(GROUND, GROUND), "in.b.type: both shapes are planes"),
            (contact({**GROUND, "normal": [0, 0, 0]}, CUBE), "in.a.normal: must not be zero"),
            (contact(CUBE, mesh), "in.b.type: a mesh is for mass only"),
            (mass({"type": "compound", "parts": [CUBE,
                                                 GROUND]}), "in.shape.parts.1.type: a plane has no mass"),
            (mass({**CUBE, "radius": 0.1}), "in.shape.radius: the mass of a rounded box is not supported"),
            (mass({"type": "hull", "vertices": [[0, 0, 0]] * 10_001}), "than the limit of 10000")]
        for case, message in refused:
            self.assertIn(message, refusal(case))


class Verdicts(ProgramTest):
    def test_separating_axes_pass_and_fail_once_spoilt(self) -> None:
        cases = impulseref("cases", "--op", "contact3d", "--edition", 2, "--id", "contact3d/boxes").records()
        records = [{**case, "out": out} for case in cases if (out := box_contact(case["in"]))]
        self.assertGreater(len(records), 200)
        self.assertEqual(counts(check(lines(records))), {"pass": len(records)})
        for name, spoil in (("distance", lambda d: d + 1e-11),
                            ("normal", lambda n: [n[0] + 1e-3, n[1] - 2e-3, n[2] + 3e-3])):
            spoilt = [{**r, "out": {name: spoil(r["out"][name])}} for r in records]
            self.assertEqual(set(counts(check(lines(spoilt)))) - {"wrong", "imprecise"}, set(), name)

    def test_a_curved_normal_needs_all_its_digits(self) -> None:
        records = solved("--id", "contact3d/pairs/ellipsoid-ellipsoid", "--id",
                         "contact3d/cylinder/rim-on-rim")
        for record in records:
            x, y, z = map(float, record["out"]["normal"])
            record["out"] = {"normal": [x - 1e-9 * y, y + 1e-9 * (x - z), z + 1e-9 * y]}
        self.assertEqual(
            counts(check(lines(records), "--id", "contact3d/pairs", "--id",
                         "contact3d/cylinder")).get("imprecise"), len(records))

    def test_any_normal_of_a_ring_passes_and_no_other(self) -> None:
        def leaving_by(normal: list[float]) -> Any:
            return contact(CAN, {**CAN, "radius": 0.5},
                           distance=-1.5,
                           normal=normal,
                           point_a=normal,
                           point_b=[-x / 2 for x in normal])

        self.assertEqual(verdict(leaving_by([math.cos(2), 0, math.sin(2)])), "pass")
        self.assertEqual(verdict(leaving_by([math.cos(1e-10), 1e-10, 0])), "imprecise")
        for normal in ([0, 1, 0], [0.6, 0.8, 0], [2, 0, 0], [0, 0, 0]):
            self.assertEqual(verdict(contact(CAN, {**CAN, "radius": 0.5}, normal=normal)), "wrong", normal)
        self.assertEqual(
            verdict(contact(CAN, {**CAN, "radius": 0.5}, point_a=[0.6, 1, 0.8], point_b=[-0.3, 1, -0.4])),
            "pass")

    def test_faults_that_users_report_are_wrong(self) -> None:
        touching, inner = {**CUBE, "center": [0.5, 2, 0]}, {**CUBE, "half_extents": [0.5] * 3}
        self.assertEqual(verdict(contact(CUBE, touching, normal=[0, 1, 0])), "pass")
        self.assertEqual(verdict(contact(CUBE, inner, distance=-1.5, normal=[0, 0, -1])), "pass")
        for record in (contact(CUBE, touching, distance=0,
                               normal=[1, 0, 0]), contact(CUBE, inner, distance=-1.5, normal=[3**-0.5] * 3),
                       contact(CUBE, touching, distance=0,
                               point_a=[None, 1, 0]), contact(CUBE, inner, point_a=[1, 1, 1]),
                       contact(CAN, {**CUBE, "half_extents": [2, 0.01, 2]}, hit=False)):
            for precision in ("f32", "f64"):
                self.assertEqual(verdict(record, "--precision", precision), "wrong", record)

    def test_a_normal_on_a_kilometre_of_floor(self) -> None:
        floor = {"type": "box", "center": [0, -0.1, 0], "half_extents": [500, 0.1, 500]}
        crate = {**CUBE, "center": [300, 0.99, -200]}
        for normal, expected in (([0, 1, 0], "pass"), ([0, -1, 0], "wrong"), ([0.06, 0.9982, 0], "wrong")):
            self.assertEqual(verdict(contact(floor, crate, normal=normal), "--precision", "f32"), expected)

    def test_a_face_of_a_barely_tilted_stack_is_a_right_normal(self) -> None:
        # Two edges give the exact normal, which is 2t from the face's and better by less than a rounding.
        for t, precision in ((2.0**-26, "f64"), (2.0**-12, "f32")):
            top = {**CUBE, "center": [0, 1.984375, 0], "rotation": [t, 4 * t, 3 * t, 1]}
            self.assertGreater(abs(float(answer(contact(CUBE, top))["normal"][2])), t)
            for normal, expected in (([0, 1, 0], "pass"), ([9 * t, 1, 0], "wrong")):
                record = contact(CUBE, top, normal=normal)
                self.assertEqual(verdict(record, "--precision", precision), expected)

    def test_where_the_bounds_do_not_close_a_distance_that_is_far_off_is_still_wrong(self) -> None:
        cone = {"type": "cone", "p0": [0, -3, 0], "p1": [0, 9, 0], "radius": 1}
        nested = [contact(cone, {**cone, "p1": [1e-13, 9, 0]}, distance=d, normal=[1, 0, 0])
                  for d in (-2.4, -1.9931)]
        self.assertEqual(counts(check(lines(nested))), {"wrong": 1, "undecided": 1})

    def test_hit(self) -> None:
        for a, b in ((CUBE, lambda y: {**CUBE, "center": [0, y, 0]}), (ball([0, 0, 0], 1),
                                                                       lambda y: ball([0, y, 0], 1))):
            self.assertEqual(
                [verdict(contact(a, b(y), hit=hit)) for y in (1.99, 2, 2.01) for hit in (True, False)],
                ["pass", "wrong", "pass", "undecided", "wrong", "pass"])
            self.assertEqual(verdict(contact(a, b(2 + 1e-12), hit=True)), "wrong")
            self.assertEqual(verdict(contact(a, b(2.001), hit=True), "--tolerance", 1e-2), "pass")
            self.assertEqual(verdict(contact(a, b(3), hit=None)), "wrong")

    def test_a_wrong_hit_alone_names_no_mistake(self) -> None:
        [result] = check(lines([contact(ball([0, 0, 0], 1), ball([0, 1, 0], 1),
                                        hit=False)])).json()["results"]
        self.assertEqual((result["field"], result.get("diagnosis")), ("hit", None))


class Everyday(ProgramTest):
    def test_three_shipped_bugs_fail_in_edition_2_alone(self) -> None:
        for op, mistake in (("contact2d", "parallel-capsules-nan"), ("contact3d", "parallel-capsules-nan"),
                            ("contact3d", "crossing-axes-unhandled"),
                            ("contact2d", "capsule-normal-not-tried")):
            found = [impulseref("run", "--edition", edition, "--op", op, "--tag", "everyday",
                                "--tag", "capsule", "--", PROGRAM, "solve", "--mistake", mistake).status
                     for edition in (1, 2)]
            self.assertEqual(found, [0, 1], (op, mistake))


def globe(seam: float) -> Any:
    """A sphere of rings, each of which ends on a second copy of its first vertex, as exporters leave it."""
    rings, around = 6, 8
    vertices = [[
        math.sin(math.pi * i / rings) * math.cos(2 * math.pi * k / around),
        math.sin(math.pi * i / rings) * math.sin(2 * math.pi * k / around) + seam * (k == around),
        math.cos(math.pi * i / rings)] for i in range(rings + 1) for k in range(around + 1)]
    starts = [i * (around + 1) + k for i in range(rings) for k in range(around)]
    return {
        "type": "mesh", "vertices": vertices, "triangles": [
            t for v in starts for t in ([v, v + around + 1, v + 1], [v + 1, v + around + 1, v + around + 2])]}


class Meshes(ProgramTest):
    def test_a_seam_of_rounding_is_closed_and_counts_in_the_scale(self) -> None:
        volume = float(answer(mass({"type": "hull", "vertices": globe(0)["vertices"]}))["mass"])
        self.assertEqual(verdict(mass(globe(0), mass=volume)), "pass")
        self.assertEqual(verdict(mass(globe(0), mass=volume + 1e-12)), "imprecise")
        self.assertEqual(verdict(mass(globe(1e-12), mass=volume + 1e-12)), "pass")
        self.assertEqual(verdict(mass(globe(1e-12), mass=volume + 1e-8)), "imprecise")
        self.assertEqual(verdict(mass(globe(2e-7), mass=volume), "--precision", "f32"), "pass")

    def test_a_hole_is_counted_and_placed(self) -> None:
        self.assertIn(
            "the mesh is open: 12 edges have a triangle on one side only",
            refusal(
                mass({
                    **globe(0), "vertices": [[x, y + 1e-6 * (i % 9 == 8 and 9 < i < 54), z]
                                             for i, (x, y, z) in enumerate(globe(0)["vertices"])]})))
        holed = globe(0)
        del holed["triangles"][40]
        message = refusal(mass(holed))
        self.assertIn("open: 3 edges have", message)
        self.assertIn("The first is between vertices 22 and 23, from (-0.866025, 1.06058e-16, 0.5) to",
                      message)

    def test_a_shared_edge_is_not_called_open(self) -> None:
        vertices = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 0, -1], [0, -1, 0]]
        upper = [[0, 1, 3], [1, 2, 3], [2, 0, 3]]
        walled = {
            "type": "mesh", "vertices": vertices,
            "triangles": upper + [[1, 0, 4], [2, 1, 4], [0, 2, 4], [0, 2, 1]]}
        message = refusal(mass(walled))
        self.assertIn("has an inner wall or a repeated face: 3 edges have three or more triangles", message)
        self.assertNotIn("open", message)
        hinged = {**walled, "triangles": upper + [[0, 2, 1], [0, 1, 4], [1, 5, 4], [5, 0, 4], [0, 5, 1]]}
        self.assertEqual(json.loads(answer(mass(hinged), "--digits", 3)["mass"]), 0.333)
