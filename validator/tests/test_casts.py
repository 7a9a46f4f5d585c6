"""Rays and moving shapes, from the command line."""
from typing import Any

from samples import check, counts
from support import ProgramTest, impulseref, lines
from test_convex_solids import CAN, CUBE, GROUND, answer, ball, refusal, verdict
from textbook_queries import ray_cast


def cast(a: Any, b: Any, translation: list[Any], **out: Any) -> Any:
    return {
        "op": f"cast{len(translation)}d", "in": {"a": a, "b": b, "translation": translation},
        **({"out": out} if out else {})}


def at_cube(height: float, **out: Any) -> Any:
    """A ray along x, which meets the plane of the near face half way."""
    return cast(CUBE, ball([-5, height, 0], 0), [8, 0, 0], **out)


class Answers(ProgramTest):
    def test_a_hit_a_miss_and_a_start_inside(self) -> None:
        self.assertEqual(
            answer(at_cube(0.5)),
            {"hit": True, "fraction": "0.5", "normal": ["-1", "0", "0"], "point": ["-1", "0.5", "0"]})
        self.assertEqual(answer(at_cube(1.5)), {"hit": False})
        for start in ([0.5, 0, 0], [1, 0, 0]):
            for options in ((), ("--scalar", "double")):
                found = answer(cast(CUBE, ball(start, 0), [8, 0, 0]), *options)
                self.assertEqual((set(found), float(found["fraction"])), ({"hit", "fraction"}, 0))

    def test_fractions_that_can_be_worked_by_hand(self) -> None:
        disc = {"type": "circle", "center": [0, 0], "radius": 5}
        for case, fraction in [(at_cube(1), "0.5"), (cast(CUBE, ball([-5, 0, 0], 0), [4, 0, 0]), "1"),
                               (cast(CUBE, ball([-5, 0, 0], 0),
                                     [2**40, 0, 0]), "3.63797880709171295166015625e-12"),
                               (cast(CAN, ball([0, 7, 0], 0), [0, -16, 0]), "0.25"),
                               (cast(CAN, ball([-4, 0, 1], 0), [8, 0, 0]), "0.5"),
                               (cast(CAN, {**CAN, "p0": [6, 0, -1], "p1": [6, 0, 1]}, [-16, 0, 0]), "0.25"),
                               (cast(GROUND, {**CUBE, "center": [0, 4, 0]}, [3, -4, 0]), "0.75"),
                               (cast({**CUBE, "center": [0, 4, 0]}, GROUND, [3, 4, 0]), "0.75"),
                               (cast(disc, {**disc, "center": [-12, 3], "radius": 0}, [16, 0]), "0.5"),
                               (cast(CUBE, ball([-5, 0, 0], 0), [0, 0, 0]), None),
                               (cast(GROUND, ball([0, 2, 0], 1), [1, 0, 0]), None)]:
            self.assertEqual(answer(case).get("fraction"), fraction, case)
            self.assertEqual(verdict({**case, "out": answer(case, "--scalar", "double")}), "pass", case)

    def test_bad_input_is_refused_by_name(self) -> None:
        self.assertIn("in.translation.1: must be a finite number",
                      refusal(cast(CUBE, CUBE, [0, "Infinity", 0])))
        self.assertIn("both shapes are planes", refusal(cast(GROUND, GROUND, [0, 1, 0])))

    def test_explain_works_each_ending(self) -> None:
        text = impulseref("explain", stdin=lines([at_cube(0.5), at_cube(2), cast(CUBE, CUBE, [1, 0, 0])])).out
        for words in (r"fraction = gap / \(−n·t\) +0.5\n", "so b misses", "the hit is at 0", r"hit +false"):
            self.assertRegex(text, words)


class Verdicts(ProgramTest):
    def test_textbook_rays_pass_and_fail_once_spoilt(self) -> None:
        cases = impulseref("cases", "--op", "cast2d,cast3d", "--tag", "ray").records()
        records = [{**case, "out": out} for case in cases if (out := ray_cast(case["in"]))]
        self.assertGreater(len(records), 300)
        self.assertEqual(counts(check(lines(records))), {"pass": len(records)})
        hits = [
            r for r in records if "/ray/" in r["id"] and "along-a-" not in r["id"] and "normal" in r["out"]]
        for name, spoil in (("hit", lambda _: False), ("fraction", lambda f: f * (1 + 1e-9)),
                            ("normal", lambda n: [x + 1e-9 * (i + 1) for i, x in enumerate(n)]),
                            ("point", lambda p: [p[0] + 1e-9, *p[1:]])):
            spoilt = [{**r, "out": {**r["out"], name: spoil(r["out"][name])}} for r in hits]
            self.assertEqual(set(counts(check(lines(spoilt)))) - {"wrong", "imprecise"}, set(), name)

    def test_a_wrong_hit_is_wrong_unless_rounding_could_flip_it(self) -> None:
        self.assertEqual([verdict(at_cube(y, hit=hit)) for y in (0.999, 1, 1.001) for hit in (True, False)],
                         ["pass", "wrong", "pass", "undecided", "wrong", "pass"])
        self.assertEqual(verdict(at_cube(1.001, hit=True, fraction=0.5), "--tolerance", 1e-2), "pass")
        self.assertEqual(verdict(at_cube(1.001, fraction=0.5)), "wrong")
        self.assertEqual(
            verdict(cast(CUBE, ball([1.001, 0, 0], 0), [-1, 0, 0], hit=False), "--precision", "f32"), "wrong")

    def test_a_wrong_hit_is_reported_in_words(self) -> None:
        text = impulseref("check", stdin=lines([at_cube(0.5, hit=False)])).out
        self.assertIn("hit  got false  want true\n", text)
        self.assertNotIn("ULPs", text)

    def test_along_a_face_a_later_hit_is_undecided_but_not_one_past_it(self) -> None:
        self.assertEqual([verdict(at_cube(1, fraction=f)) for f in (0.4, 0.5, 0.6, 0.8)],
                         ["wrong", "pass", "undecided", "wrong"])
        self.assertEqual(verdict(at_cube(0.99, fraction=0.6)), "wrong")

    def test_what_goes_with_a_miss_or_a_start_is_not_judged(self) -> None:
        self.assertEqual(verdict(at_cube(2, hit=False, fraction="Infinity", normal=[0, 0, 0], point=None)),
                         "pass")
        inside = cast(CUBE, ball([0, 0, 0], 0), [8, 0, 0])
        for out, expected in (({"hit": True, "fraction": 0,
                                "normal": [0, 0, 0]}, "pass"), ({"fraction": 0.125}, "wrong"),
                              ({"hit": False}, "wrong"), ({"normal": [1, 0, 0]}, "undecided")):
            self.assertEqual(verdict({**inside, "out": out}), expected, out)

    def test_shapes_that_touch_at_the_start_may_hit_a_rounding_later(self) -> None:
        for a in (GROUND, {**CUBE, "center": [0, -1, 0]}):
            found = [verdict(cast(a, ball([0, 1, 0], 1), [0, -1, 0], fraction=1e-17, normal=[0, y, 0]))
                     for y in (1, -1)]
            self.assertEqual(found, ["pass", "wrong"], a)

    def test_a_hit_must_be_finite_and_agree_with_itself(self) -> None:
        right = {"hit": True, "fraction": 0.5, "normal": [-1, 0, 0], "point": [-1, 0.5, 0]}
        for change in ({"fraction": None}, {"normal": None}, {"point": None}, {"point": [-1, 0.25, 0]},
                       {"fraction": 0}):
            self.assertEqual(verdict(at_cube(0.5, **{**right, **change})), "wrong", change)

    def test_only_the_side_of_a_sheet_that_was_hit_gives_the_normal(self) -> None:
        sheet = {"type": "hull", "vertices": [[0, -1, -1], [0, 2, -1], [0, -1, 2]]}
        self.assertEqual(
            [verdict(cast(sheet, ball([-1, 0, 0], 0), [2, 0, 0], normal=[x, 0, 0])) for x in (-1, 1)],
            ["pass", "wrong"])

    def test_a_cast_that_stops_short_of_a_wide_floor_is_wrong(self) -> None:
        floor = {"type": "box", "center": [0, -1, 0], "half_extents": [500, 1, 500]}
        drop = cast(floor, {**CUBE, "center": [10, 3, 20]}, [0, -4, 0], hit=True, fraction=0.5 - 0.14 / 4)
        self.assertEqual(verdict(drop, "--precision", "f32", "--tolerance", 1e-2), "wrong")

    def test_a_table_of_results(self) -> None:
        table = "id,out.hit,out.fraction\ncast2d/textbook/1,TRUE,0.5\n"
        table += "cast2d/textbook/3,False,\ncast2d/textbook/5,0,1\n"
        run = check(table, *(word for n in (1, 3, 5) for word in ("--id", f"cast2d/textbook/{n}")))
        self.assertEqual((counts(run), run.err), ({"pass": 3}, ""))
