"""`within`: how many records are within 1e-6, 1e-4 and 1e-2 of their natural size."""
import json
import math
import random
from fractions import Fraction
from pathlib import Path
from typing import Any

from reporting import ReportTest, circle, prose
from support import ROOT, impulseref

LIMITS = ("1e-6", "1e-4", "1e-2")
RELEASED = Path(__file__).with_name("released") / "report.json"


def within(*counts: int) -> dict[str, int]:
    return dict(zip(LIMITS, counts))


def discs(family: str = "own") -> list[Any]:
    """Two within each limit and no finer one, two beyond them all, and two without a result."""
    offs = (0, 0.999e-6, 1.001e-6, -0.999e-4, 1.001e-4, 0.999e-2, -1.001e-2, math.nan)
    return [*(circle(f"{family}/{i}", math.pi * (1 + off)) for i, off in enumerate(offs)),
            {**circle(f"{family}/skip"), "skip": "no"}, {**circle(f"{family}/error"), "error": "no"}]


def spoilt(want: Any, natural: Any, share: float, offs: list[Fraction]) -> Any:
    """A golden answer, off by about this share of each natural size. Adds the true shares to `offs`."""
    if isinstance(natural, dict):
        return {key: spoilt(want[key], natural[key], share, offs) for key in natural if key in want}
    if isinstance(want, list):
        sizes = natural if isinstance(natural, list) else [natural] * len(want)
        return [spoilt(part, size, share, offs) for part, size in zip(want, sizes)]
    size = Fraction(natural)
    got = float(Fraction(want) + Fraction(share) * size)
    offs.append(abs(Fraction(got) - Fraction(want)) / size if size else Fraction(got != float(want)))
    return got


class Within(ReportTest):
    def report(self, records: list[Any], *options: object) -> Any:
        return self.check(records, "--format", "json", *options).json()

    def test_it_counts_each_side_of_each_limit_whatever_the_verdicts(self) -> None:
        for options in ((), ("--tolerance", "1e-3"), ("--precision", "f32"), ("--precision", 8)):
            with self.subTest(options):
                report = self.report(discs(), *options)
                for group in (report, report["operations"]["mass2d"]):
                    self.assertEqual(group["within"], within(2, 4, 6))
        self.assertIn("Of 8 results, 25.0% are within 0.0001%, 50.0% within 0.01%, 75.0% within 1%.",
                      prose(self.check(discs()).out))

    def test_it_agrees_with_exact_arithmetic_on_the_corpus(self) -> None:
        """Without ids there are no stored answers, so the fast paths and the enclosures are what measure."""
        draw = random.Random(1)
        for op in ("mass2d", "mass3d", "impulse2d", "impulse3d"):
            records, worst = [], []
            for line in (ROOT / "golden" / f"{op}.jsonl").read_text().splitlines()[::3]:
                case, offs = json.loads(line), list[Fraction]()
                share = draw.choice([0, 1e-6, 1e-4, 1e-2]) * draw.choice([0.999, 1.001])
                out = spoilt(case["want"], case["natural"], share, offs)
                records.append({"op": op, "in": case["in"], "out": out})
                worst.append(max(offs))
            for options in ((), ("--tolerance", "0.1")):
                with self.subTest(op=op, options=options):
                    self.assertEqual(self.report(records, *options)["within"],
                                     {key: sum(off <= Fraction(key) for off in worst) for key in LIMITS})

    def test_a_cast_that_doubles_prove_wrong_is_counted_on_the_right_side_of_each_limit(self) -> None:
        """The balls meet halfway, which is as far as they are wide. Doubles measure a point to 1% at best."""
        ball = {"type": "sphere", "center": [0, 0, 0], "radius": 1}
        oval = {"type": "ellipsoid", "center": [0, 0, 0], "radii": [1, 0.5, 0.75]}
        case = {"a": oval, "b": {**ball, "center": [4, 0, 0]}, "translation": [-4, 0, 0]}
        records = [{"op": "cast3d", "in": case,
                    "out": {"hit": True, "fraction": 0.5, "point": [1 - 2 * float(limit) * share, 0, 0]}}
                   for limit in LIMITS for share in (0.5, 0.9999, 1.0001)]
        self.assertEqual(self.report(records)["within"], within(2, 5, 8))

    def test_a_pass_is_measured_more_finely_than_its_verdict_needs(self) -> None:
        """The centroid is a third of a ULP from a double, and the enclosure that passes it knows that to
        three digits. The triangle's height is its natural size, and puts the limit just either side."""
        far, width, off = 2.0**30, 2.0**-5, 2.0**-22 / 3
        for margin, count in ((1 + 1e-5, 1), (1 - 1e-5, 0)):
            height = off / 1e-6 * margin
            shape = {"type": "polygon", "vertices": [[far, 0], [far + width, 0], [far, height]]}
            report = self.report([{"op": "mass2d", "in": {"shape": shape, "density": 1},
                                   "out": {"centroid": [far + width / 3, height / 3]}}])
            self.assertEqual((report["ok"], report["within"]), (True, within(count, 1, 1)))

    def test_any_right_normal_counts_under_a_tolerance(self) -> None:
        square = {"type": "polygon", "vertices": [[-1, -1], [1, -1], [1, 1], [-1, 1]]}
        case = {"a": square, "b": {"type": "circle", "center": [0, 0], "radius": 0.5}}
        records = [{"op": "contact2d", "in": case, "out": {"normal": normal}}
                   for normal in ([1, 0], [0, 1], [-1, 0], [0, -1])]
        self.assertEqual(self.report(records, "--tolerance", 3)["within"], within(4, 4, 4))

    def test_it_is_merged_and_compared(self) -> None:
        first, second = (self.report_file(f"{name}.json", discs(name)) for name in ("first", "second"))
        merged = impulseref("report", first, second, "--format", "json").json()
        for group in (merged, merged["operations"]["mass2d"]):
            self.assertEqual(group["within"], within(4, 8, 12))
        self.assertIn("mass2d 25.0% 50.0% 75.0% 25.0% 50.0% 75.0%",
                      prose(impulseref("report", "--compare", first, second).out))

    def test_a_report_without_it_is_not_said_to_have_none_within(self) -> None:
        new = self.report_file("new.json", discs())
        self.assertNotIn("within", impulseref("report", RELEASED).out)
        self.assertNotIn("within", impulseref("report", "--merge", RELEASED, new, "--format", "json").json())
        compared = impulseref("report", "--compare", RELEASED, new).out
        self.assertIn("mass2d - 25.0% 50.0% 75.0%", prose(compared))
