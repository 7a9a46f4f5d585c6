"""The HTML report, in a real browser."""
import copy
import json
import math
import re
import time
from typing import Any

from browsing import BrowserTest
from reporting import AWKWARD, CIRCLES, MISTAKE, STUBBY, ReportTest, circle, solved
from support import ROOT, impulseref

# As WebDriver spells them.
TAB, ENTER, SHIFT, RIGHT = "\ue004", "\ue007", "\ue008", "\ue014"
PLANAR = {
    STUBBY: MISTAKE,
    "contact2d/circle-rounded-corner": "rounded-polygon-radius-wrong-way",
    "impulse2d/wall": "impulse-doubled",
    "collide2d/boxes": "impulse-doubled",
    "simultaneous2d/cradle": "no-impulse"
}


def planar_failures() -> list[Any]:
    return [
        record for family, mistake in PLANAR.items() for record in solved("--id", family, mistake=mistake)
    ]


def solid_failures() -> list[Any]:
    """Some of every family in 3D, with each output half as large again."""
    records = solved("--op", "mass3d,contact3d,impulse3d,simultaneous3d", "--shard", "1/16")
    return [{**record, "out": json.loads(json.dumps(record["out"]), parse_int=lambda x: 1.5 * int(x),
                                         parse_float=lambda x: 1.5 * float(x))} for record in records]


def solid(shape: Any, **out: Any) -> Any:
    return {"op": "mass3d", "in": {"shape": shape, "density": 1}, "out": out or {"mass": 1e-3}}


class Drawings(ReportTest):
    def test_every_operation_registers_its_own(self) -> None:
        page = self.check([circle("x")], "--format", "html").out
        operations = {case["op"] for case in impulseref("cases", "--edition", 2).records()}
        self.assertCountEqual(re.findall(r'^registerDrawing\(\s*"(\w+)"', page, re.MULTILINE), operations)
        self.assertEqual({path.stem for path in (ROOT / "validator/page/ops").glob("*.js")}, operations)


class Page(BrowserTest):
    def compare(self, **runs: list[Any]) -> None:
        paths = [self.report_file(f"{name}.json", [{"engine": name}, *log]) for name, log in runs.items()]
        impulseref("report", *paths, "--output", self.folder / "both.html")
        self.browser.get((self.folder / "both.html").as_uri())

    def reopen(self) -> None:
        """As someone would who was sent the address."""
        address = self.browser.current_url
        self.browser.get("about:blank")
        self.browser.get(address)

    def test_filters(self) -> None:
        skip = {**circle("own/skipped"), "skip": "no discs"}
        self.open([*solved("--id", CIRCLES), *planar_failures(), skip, circle("own/wrong", 4)])
        stubby = {record["id"] for record in solved("--id", STUBBY)}
        self.choose(operation="mass2d")
        self.assertEqual(self.listed(), stubby | {"own/skipped", "own/wrong"})
        self.choose(family="mass2d/own")
        self.assertEqual(self.listed(), {"own/skipped", "own/wrong"})
        self.choose(verdict="skipped")
        self.assertEqual(self.listed(), {"own/skipped"})
        self.find(".clear").click()
        self.choose(diagnosis=MISTAKE)
        self.assertEqual(self.listed(), stubby)
        self.find("input[name=search]").send_keys("stubby/12")
        self.assertEqual(self.listed(), {f"{STUBBY}/12", f"{STUBBY}/120"})

    def test_the_table_unfolds_and_leads_to_its_cases(self) -> None:
        self.open([*planar_failures(), circle("own/wrong", 4)])
        row = self.browser.find_element("xpath", "//tr[th='own']")
        self.assertFalse(row.is_displayed())
        self.find(".fold").click()
        row.find_element("css selector", "td.wrong button").click()
        self.assertEqual(self.listed(), {"own/wrong"})
        self.find("input[name=everyday]").click()
        self.assertNotIn("own", self.texts("tbody th"))

    def test_every_planar_failure_is_drawn(self) -> None:
        self.open(planar_failures())
        for operation, parts in {
                "mass2d": ["shape"],
                "contact2d": ["shape.b", "arrow"],
                "impulse2d": ["contact", "wall"],
                "collide2d": ["shape.b", "contact"],
                "simultaneous2d": ["contact"]
        }.items():
            self.choose(operation=operation)
            cases = len(self.listed())
            self.assertGreater(cases, 10)
            for part in ["want", "got", *parts]:
                self.assertEqual(len(self.texts(f"article:has(svg .{part})")), cases, (operation, part))

    def test_a_case_that_the_engine_could_not_finish_is_drawn(self) -> None:
        records = [{**record, "out": None, "error": "crashed"} for record in planar_failures()[::20]]
        self.open(records)
        self.assertEqual(len(self.texts("article:has(svg .shape)")), len(records))

    def test_shapes_keep_their_proportions_far_from_the_origin(self) -> None:
        shape = {"type": "capsule", "p0": [1e9, 0], "p1": [1e9 + 4, 0], "radius": 1}
        self.open([{"op": "mass2d", "in": {"shape": shape, "density": 1}, "out": {"mass": 1}}])
        box = self.box("svg .shape")
        self.assertAlmostEqual(box["width"] / box["height"], 3, places=2)

    def test_arrows_point_where_the_velocities_do(self) -> None:
        ball = {"mass": 1, "inertia": 1, "position": [0, 1], "velocity": [0, -1], "angular_velocity": 0}
        floor = {"mass": 0, "inertia": 0, "position": [0, -1], "velocity": [0, 0], "angular_velocity": 0}
        case = {"a": floor, "b": ball, "point": [0, 0], "normal": [0, 1], "restitution": 1}
        self.open([{"op": "impulse2d", "in": case, "out": {"b": {"velocity": [0.5, 0]}}}])
        before, want, got = (self.box(f"svg .arrow.{kind}") for kind in ("before", "want", "got"))
        self.assertAlmostEqual(want["y"] + want["height"], before["y"], delta=0.2)
        self.assertAlmostEqual(got["width"] / want["height"], 0.5, places=2)

    def test_results_that_are_not_finite_or_are_huge(self) -> None:
        records = copy.deepcopy(planar_failures()[::20] + solid_failures()[::5])
        for record, value in zip(records, ["NaN", "Infinity", 1e308, -1e308, 0] * len(records)):

            def spoil(x: Any) -> Any:
                if isinstance(x, dict):
                    return {key: spoil(member) for key, member in x.items()}
                return list(map(spoil, x)) if isinstance(x, list) else value

            record["out"] = spoil(record["out"])
        self.open(records)
        self.assertEqual((len(self.listed()), len(self.texts("figure"))), (len(records), len(records)))

    def test_text_stays_text(self) -> None:
        self.open([{
            "engine": AWKWARD,
            "settings": {
                AWKWARD: "<!--<script>"
            }
        },
                   circle(f"{AWKWARD}/1", 4), {
                       **circle("__proto__/1"), "error": AWKWARD
                   }])
        self.assertEqual(self.listed(), {f"{AWKWARD}/1", "__proto__/1"})
        self.assertIn(AWKWARD, self.texts("article p"))
        self.assertEqual(self.texts("img"), [])
        self.assertIn("<img src=x", self.browser.title)

    def test_a_clean_run(self) -> None:
        self.open([circle("x")])
        self.assertEqual(self.texts(".summary"), ["PASSED: 1 of 1 case passed."])
        self.assertFalse(self.find(".filters").is_displayed())

    def test_a_comparison(self) -> None:
        self.compare(good=[circle("x"), circle("y")], poor=[circle("x"), circle("y", 4)])
        self.assertEqual(self.texts(".changes td"), ["y", "pass", "wrong"])
        self.assertEqual(self.listed(), {"y"})
        self.find(".tabs button").click()
        self.assertEqual(self.listed(), set())

    def test_a_comparison_is_filtered_and_links_to_both_sides(self) -> None:
        impact = solved("--id", "impulse2d/wall/1")
        self.compare(old=[circle("x", 4), circle("y"), circle("z", 4), *impact],
                     new=[circle("x"), circle("y", 5), {**circle("z"), "error": "no"},
                          *solved("--id", "impulse2d/wall/1", mistake="impulse-doubled")])
        self.choose(**{"changes.fails-in": "new"})
        self.assertCountEqual(self.texts(".changes td:first-child"), ["y", "z", "impulse2d/wall/1"])
        self.choose(**{"changes.operation": "mass2d", "changes.passes-in": "old"})
        self.reopen()
        self.assertEqual(self.texts(".changes td:first-child"), ["y"])
        self.find(".changes a:has(.wrong)").click()
        self.assertEqual((self.listed(), self.texts("article td.got")), ({"y"}, ["5"]))
        self.find(".changes a:has(.pass)").click()
        self.reopen()
        self.assertEqual(self.texts(".tabs [aria-pressed=true]"), ["old"])
        self.assertIn("y passed in this run", self.find("#status").text)

    def test_a_released_report_opens_alone_and_beside_a_new_one(self) -> None:
        released = ROOT / "validator/tests/released/report.json"
        impulseref("report", released, "--output", self.folder / "old.html")
        self.browser.get((self.folder / "old.html").as_uri())
        self.assertEqual((len(self.texts("figure")), self.texts(".failing th")), (3, ["inertia"] * 3))
        self.assertEqual(self.texts(".within"), [])
        new = self.report_file("new.json", solved("--id", "mass2d/textbook"))
        impulseref("report", released, new, "--output", self.folder / "both.html")
        self.browser.get((self.folder / "both.html").as_uri())
        self.assertEqual(len(self.texts(".changes tbody tr")), 3)
        self.assertEqual(set(self.texts(".compared .within")), {"", "100.0% · 100.0% · 100.0%"})

    def test_it_opens_on_the_gravest_wrong_result_and_not_on_crashes(self) -> None:
        crashes = [{**circle(f"crash/{n}"), "error": "crashed"} for n in range(48)]
        self.open([*crashes, *solved("--id", STUBBY, mistake=MISTAKE)[:2], circle("far", 40)])
        self.assertEqual(self.texts("article h3")[0], "far")
        self.assertEqual(self.texts("article header > :first-child")[:4], ["wrong"] * 3 + ["error"])

    def test_it_speaks_of_the_tolerance_and_explains_its_terms(self) -> None:
        self.open([circle("x", math.pi * 1.045), circle("y", math.pi * 1.001)], "--tolerance", "1e-2")
        self.assertIn("Off by 4.5%, where 1% is allowed.", self.texts("article p"))
        self.assertEqual(self.texts("td.within"), ["0.0%", "0.0%", "50.0%"])
        self.find(".terms summary").click()
        for term in ("imprecise", "undecided", "natural size", "digits", "within", "everyday", "family"):
            self.assertRegex(self.find(".terms dl").text, f"(?m)^{term}")

    def test_every_failing_output_is_marked(self) -> None:
        self.open([{**circle("x"), "out": {"mass": 4, "centroid": [0, 0], "inertia": 9}}])
        self.assertEqual(self.texts(".outputs tbody th"), ["mass", "centroid", "inertia"])
        self.assertEqual(self.texts(".outputs .failing th"), ["mass", "inertia"])

    def test_menus_count_failures_and_search_finds_diagnoses(self) -> None:
        skips = [{**circle(f"own/{n}"), "skip": "no"} for n in range(7)]
        self.open([*skips, circle("own/wrong", 4), *solved("--id", STUBBY, mistake=MISTAKE)])
        self.assertEqual(self.texts("select[name=operation] option"), ["all", "mass2d (121 failing)"])
        self.assertIn("skipped (7)", self.texts("select[name=verdict] option"))
        for words in ("Caps-As-Discs", "flat side"):
            self.find(".clear").click()
            self.find("input[name=search]").send_keys(words)
            self.assertEqual(len(self.listed()), 120)

    def test_filters_and_cases_have_addresses(self) -> None:
        odd = f"{AWKWARD}&verdict=error+%41/1"
        self.open([circle(odd, 4), circle("own/1", 4), circle("own/2", 4),
                   {**circle("own/12"), "error": "no"}])
        self.choose(verdict="wrong")
        self.find("input[name=search]").send_keys("own/1")
        self.reopen()
        self.assertEqual(self.listed(), {"own/1"})
        self.find(".clear").click()
        link = self.find("article h3 a")
        self.assertEqual(link.get_attribute("href").count("#"), 1)
        link.click()
        self.assertEqual(self.listed(), {odd})
        self.browser.back()
        self.assertEqual(len(self.listed()), 4)
        self.browser.forward()
        self.reopen()
        self.assertEqual((self.listed(), self.texts("img")), ({odd}, []))
        self.browser.get(self.browser.current_url.split("#")[0] + "#case=<img src=x>&verdict=%&__proto__=1")
        self.assertIn("<img src=x> is not listed", self.find("#status").text)

    def test_patterns_are_shown(self) -> None:
        page = self.report_file("report.html", [circle("x", 4), *solved("--id", STUBBY, mistake=MISTAKE)])
        data = re.search(r'id="report">(.*?)</script>', page.read_text(), re.DOTALL)
        assert data
        pattern = {"op": "mass2d", "field": "mass", "says": "<b>Too large</b> by 4/π.", "explains": 1}
        page.write_text(page.read_text().replace(
            data[1], json.dumps({**json.loads(data[1]), "patterns": [pattern]}).replace("<", "\\u003c")))
        self.browser.get(page.as_uri())
        self.assertEqual(self.texts(".patterns p"), [pattern["says"]])
        self.find(".patterns button").click()
        self.assertEqual(self.listed(), {"x"})

    def test_every_solid_failure_is_drawn_with_its_inputs(self) -> None:
        self.open(solid_failures())
        for operation, parts in {"mass3d": [], "contact3d": ["arrow"], "impulse3d": ["contact"]}.items():
            self.choose(operation=operation, verdict="wrong")
            cases = len(self.listed())
            self.assertGreater(cases, 10)
            for part in ["shape", "want", "got", *parts]:
                self.assertEqual(len(self.texts(f"article:has(svg .{part})")), cases, (operation, part))
            self.assertEqual(len(self.texts("details[open] .inputs")), cases)

    def test_every_convex_solid_and_cast_is_drawn(self) -> None:
        records = solved("--id", "contact3d/pairs", "--id", "cast3d/moving", "--id", "cast2d/ray",
                         "--shard", "1/12")
        self.open([{**r, "out": {**r["out"], "normal": [-x for x in r["out"]["normal"]]}}
                   for r in records if "normal" in r["out"]])
        for operation in ("contact3d", "cast2d", "cast3d"):
            self.choose(operation=operation, verdict="wrong")
            cases = len(self.listed())
            self.assertGreater(cases, 5)
            for part in ("shape.a", "shape.b", "arrow.want", "arrow.got"):
                self.assertEqual(len(self.texts(f"article:has(svg .{part})")), cases, (operation, part))
            self.assertEqual(self.texts("svg [d*=NaN]"), [])

    def test_a_solid_is_turned_as_its_rotation_says_and_as_the_reader_asks(self) -> None:
        """A rod along x, turned by 45 degrees about z, rises to the right when it is seen along z."""
        turn = [0, 0, 3 * math.sin(math.pi / 8), 3 * math.cos(math.pi / 8)]
        rod = {"type": "box", "center": [1e9, 0, 0], "half_extents": [1, 1e-3, 1e-3], "rotation": turn}
        self.open([solid(rod)])
        self.assertIn("[1e+9, 0, 0]", self.texts(".inputs td"))
        seen = []
        for _ in range(2):
            numbers = [float(x) for x in re.findall(r"[\d.]+", self.find("svg .edge").get_attribute("d"))]
            xs, ys = numbers[::2], numbers[1::2]
            seen.append((ys[xs.index(min(xs))] - ys[xs.index(max(xs))]) / (max(xs) - min(xs)))
            self.find(".turn input").send_keys(RIGHT * 30)
        tilt, first = 0.4, math.radians(30)
        slope = (math.cos(tilt) - math.sin(first) * math.sin(tilt)) / math.cos(first)
        self.assertAlmostEqual(seen[0], slope, 1)
        self.assertAlmostEqual(seen[1], -math.cos(tilt), 1)

    def test_a_sphere_s_inertia_is_drawn_as_the_sphere(self) -> None:
        mass = 4 * math.pi / 3
        quarter = [[0.1 * mass * (i == j) for j in range(3)] for i in range(3)]
        self.open([solid({"type": "sphere", "center": [0, 0, 0], "radius": 1}, mass=mass, inertia=quarter)])
        shape, want, got = (self.box(f"svg {part}") for part in (".shape", "path.want", "path.got"))
        for side in ("width", "height"):
            self.assertAlmostEqual(want[side] / shape[side], 1, places=2)
            self.assertAlmostEqual(got[side] / shape[side], 0.5, places=2)

    def test_what_lies_outside_a_drawing_is_marked(self) -> None:
        for out, note in [({"centroid": [1e200, 0]}, "where a triangle points: got centroid"),
                          ({"inertia": 1e4}, "where a triangle points: got inertia"),
                          ({"centroid": ["NaN", 0]}, "Not finite, so not drawn: got centroid"),
                          ({"centroid": [0.5, 0]}, "")]:
            with self.subTest(out):
                self.open([{**circle("x"), "out": out}])
                self.assertRegex(self.texts(".unseen")[0], f"{note}\\.$" if note else "^$")
                self.assertEqual(len(self.texts("svg .outside")), "triangle" in note)
        self.open([{**circle("x"), "out": {"centroid": [0, -50]}}])
        mark = self.box("svg .outside")
        self.assertTrue(mark["x"] < 220 < mark["x"] + mark["width"] and 300 < mark["y"] < 330, mark)

    def test_the_focus_follows_and_is_never_under_the_filters(self) -> None:
        self.open(solved("--id", STUBBY, mistake=MISTAKE))
        self.find(".diagnoses button").send_keys(ENTER)
        self.press(TAB)
        self.assertEqual(self.script("document.activeElement.name"), "operation")
        self.find(".more").send_keys(ENTER)
        self.assertEqual(self.browser.switch_to.active_element, self.find("article:nth-child(31)"))
        for _ in range(12):
            # What comes before the focus is then on the screen, but under the bar.
            self.script("""scrollBy(0, document.activeElement.getBoundingClientRect().top
                - document.querySelector('.filters').offsetHeight)""")
            self.press(SHIFT, TAB)
            self.assertGreaterEqual(*self.script("""[document.activeElement.getBoundingClientRect().top,
                document.querySelector('.filters').getBoundingClientRect().bottom]"""))

    def test_copied_resets(self) -> None:
        self.open([circle("x", 4)])
        self.find(".command button").click()
        seen, deadline = ["Copy"], time.monotonic() + 30
        while len(seen) < 3 and time.monotonic() < deadline:
            seen += [text for text in self.texts(".command button")[:1] if text != seen[-1]]
        self.assertEqual(seen, ["Copy", "Copied", "Copy"])

    def assert_fits_a_phone(self) -> None:
        self.script("document.querySelectorAll('details').forEach((node) => (node.open = true))")
        self.assertLessEqual(self.script("document.documentElement.scrollWidth"), 390)
        self.assertEqual(self.browser.execute_script(r"""
            const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), broken = [];
            while (walker.nextNode()) {
              if (walker.currentNode.parentElement.closest("script, noscript")) continue;
              for (const found of walker.currentNode.data.matchAll(/-?\d[\d.]*(e[-+]?\d+)?/g)) {
                const range = new Range(), afterWord = /\w/.test(found.input[found.index - 1] ?? "");
                range.setStart(walker.currentNode, found.index + Number(afterWord));
                range.setEnd(walker.currentNode, found.index + found[0].length);
                const lines = new Set([...range.getClientRects()].map((box) => box.top));
                if (lines.size > 1) broken.push(found[0]);
              }
            }
            return broken;"""), [])
        letters = self.script("""[...document.querySelectorAll("svg text")].map(
            (text) => parseFloat(getComputedStyle(text).fontSize) * text.ownerSVGElement.getScreenCTM().a)""")
        self.assertGreaterEqual(min(letters), 11)
        lefts = self.script("""[...document.querySelectorAll(".scroll, .wide:has(table)")].map((holder) => {
            holder.scrollLeft = 1e4;
            const name = holder.querySelector("tr:last-child > *");
            return [holder.scrollLeft, name.getBoundingClientRect().left];
        })""")
        self.assertGreater(max(scrolled for scrolled, _ in lefts), 0)
        self.assertGreaterEqual(min(left for _, left in lefts), 0)

    def test_at_390_pixels(self) -> None:
        self.narrow(390)
        near = solid_failures()[::12] + solved("--op", "mass3d", "--shard", "1/200")
        for record in near[-4:]:
            near.append({**record, "id": "near", "out": {
                "inertia": [[x * (1 + 1e-13) for x in row] for row in record["out"]["inertia"]]}})
        self.open([{**record, "id": f"own/{i}"} for i, record in enumerate(near + planar_failures()[::50])])
        self.assert_fits_a_phone()
        self.compare(**{name: [circle("a/long/name/of/a/case", mass)] for name, mass in
                        (("first", 3), ("second", math.pi), ("third", 1e-7))})
        self.assert_fits_a_phone()
        impulseref("study", "distribution", "--op", "mass2d", "--count", 20,
                   "--output", self.folder / "study")
        self.browser.get((self.folder / "study.html").as_uri())
        self.assert_fits_a_phone()
