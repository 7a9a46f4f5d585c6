"""The text, JSON, JUnit and Markdown reports, and where they are written."""
import json
import math
import os
import re
import resource
import shutil
import subprocess
import unittest
import xml.etree.ElementTree as ElementTree
from typing import Any

from reporting import AWKWARD, CIRCLES, MISTAKE, STUBBY, ReportTest, circle, counts, prose, shell, solved
from support import PROGRAM, impulseref, lines

LIMIT = 20000


def mixed() -> list[Any]:
    """100 passes, 120 failures of one mistake, and one each of NaN, a skip and an error."""
    return [
        *solved("--id", CIRCLES), *solved("--id", STUBBY, mistake=MISTAKE),
        circle("own/nan", "NaN"), {
            **circle("own/skip"), "skip": "no discs"
        }, {
            **circle("own/error"), "error": "overflow"
        }
    ]


def awkward() -> list[Any]:
    return [{
        "engine": AWKWARD,
        "version": AWKWARD
    },
            circle(f"{AWKWARD}/1", 4),
            circle("fine"), {
                **circle("error"), "error": AWKWARD
            }, {
                **circle("skip"), "skip": AWKWARD
            }]


def many_families() -> list[Any]:
    return [circle(f"family-{n}-{'x' * 150}/{k}", 4 + n + k) for n in range(1500) for k in range(2)]


def one_and_a_half_times(records: list[Any]) -> list[Any]:
    return [{
        "id": record["id"],
        "op": record["op"],
        "in": record["in"],
        "out": json.loads(json.dumps(record["out"]), parse_float=lambda x: 1.5 * float(x))
    } for record in records]


class Text(ReportTest):
    def test_a_failure_shows_got_want_diagnosis_and_fix(self) -> None:
        text = prose(self.check(mixed()).out)
        self.assertRegex(text, rf"wrong {STUBBY}/\d+ inertia got [\d.]+ want [\d.]+ \(-29\.\d%\)")
        self.assertRegex(text, rf"Looks like {MISTAKE}: .* Explains 120 of 122 failures\.")
        self.assertIn("own/nan mass got NaN want 3.141593", text)
        self.assertIn("error own/error overflow", text)
        self.assertIn("Skipped: no discs (1).", text)
        self.assertIn("FAILED: 100 of 223 cases passed, 122 failed, 1 skipped.", text)

    def test_got_and_want_differ_in_print(self) -> None:
        self.assertIn("got 3.1415926535908 want 3.14159265358979",
                      prose(self.check([circle("x", 3.1415926535908)]).out))

    def test_it_fits_a_screen(self) -> None:
        for records in (one_and_a_half_times(solved("--shard", "1/5")), many_families()):
            text = self.check(records).out
            self.assertLessEqual(len(text.splitlines()), 50)
            self.assertIn("Families not shown", text)

    def test_it_says_what_was_judged_and_with_what_tolerance(self) -> None:
        run = self.check([circle("near", 3.1416), circle("exact")], "--tolerance", "mass2d=1e-3")
        self.assertEqual(run.status, 0)
        self.assertIn("Judged mass2d on mass.", run.out)
        self.assertIn("--tolerance mass2d=1e-3: 1 case passed only because of it", run.out)

    def test_under_a_tolerance_it_speaks_of_the_tolerance(self) -> None:
        for factor, tolerance, sentence in [
                (1.045, "1e-2", "Off by 4.5%, where 1% is allowed."),
                (1.010002, "mass2d=1e-2", "Off by 1.0002%, where 1% is allowed."),
                (41, "1e-6", "Off by 40 times its natural size, where 0.0001% is allowed."),
                (1.045, "impulse2d=1e-2", "where 16 is allowed"),
                (1.045, "1e-30", "where 16 is allowed")]:
            with self.subTest(sentence):
                saved = self.report_file("r.json", [circle("x", math.pi * factor)], "--tolerance", tolerance)
                for form in ("text", "junit", "markdown"):
                    text = impulseref("report", saved, "--format", form).out
                    self.assertIn(sentence, text.replace("\\", ""))

    def test_a_zero_normal_is_not_hidden_behind_an_everyday_case_with_four_right_digits(self) -> None:
        near = [{**r, "out": {"distance": r["out"]["distance"] * 1.0001}}
                for r in solved("--op", "contact2d", "--tag", "everyday")]
        zero = {**solved("--id", "contact2d/far")[0], "out": {"normal": [0, 0]}}
        text = prose(self.check([*near, zero]).out)
        self.assertNotIn("Looks like", text, "a cause of its own would show it in any case")
        self.assertIn(f"wrong {zero['id']} normal got [0, 0]", text)
        self.assertEqual(re.findall(r"wrong (contact2d/\S+)", text)[0], zero["id"])

    def test_every_operation_shows_its_gravest_failure(self) -> None:
        records = one_and_a_half_times(solved("--shard", "1/5"))
        gravest = {record["op"]: record for record in records if "mass" in record["out"]}
        for record in gravest.values():
            record["out"]["mass"] = "NaN"
        for form in ("text", "markdown"):
            text = self.check(records, "--format", form).out.replace("\\", "").replace("*", "")
            shown = re.findall(r"^wrong +([^\s:]+)", text, re.MULTILINE)
            self.assertEqual({name.split("/")[0] for name in shown}, {record["op"] for record in records})
            self.assertLessEqual({record["id"] for record in gravest.values()}, set(shown))

    def test_a_broken_law_comes_with_its_amount(self) -> None:
        def body(x: float, speed: float) -> Any:
            return {
                "mass": 2,
                "inertia": 1,
                "position": [x, 0],
                "velocity": [speed, 0],
                "angular_velocity": 0
            }

        case = {"a": body(-1, 1), "b": body(1, 0), "point": [0, 0], "normal": [1, 0], "restitution": 1}
        out = {
            name: {
                "velocity": [speed, 0],
                "angular_velocity": 0
            }
            for name, speed in (("a", 0), ("b", 1.5))
        }
        text = prose(self.check([{"op": "impulse2d", "in": case, "out": out}]).out)
        self.assertRegex(text, r"linear momentum is off by 1 \(.*energy rises by 1\.25 \(")

    def test_no_control_character_reaches_the_terminal(self) -> None:
        text = self.check(awkward()).out
        self.assertTrue(text.replace("\n", "").isprintable())
        self.assertIn("\\u001b[31m", text)

    def test_rerun_commands_work_for_files_and_streams(self) -> None:
        results = [{"id": r["id"], "out": r["out"]} for r in solved("--id", STUBBY, mistake=MISTAKE)]
        logged = [{"precision": "f32"}, circle(None), circle(None, 4), circle(AWKWARD, 5)]
        for report in (impulseref("check", self.write("by id.jsonl", lines(results)), "--format",
                                  "json").json(),
                       impulseref("check", self.write("it's.jsonl", lines(logged)), "--format",
                                  "json").json(), self.check(logged, "--format", "json").json()):
            for result in report["results"][:2]:
                with self.subTest(result["rerun"]):
                    again = shell(result["rerun"] + " --format json").json()
                    self.assertEqual(counts(again), {"wrong": 1})
                    self.assertEqual(again["results"][0]["error"], result["error"])


class Json(ReportTest):
    def test_fields(self) -> None:
        report = json.loads(self.check(mixed(), "--format", "json").out, parse_constant=self.fail)
        self.assertEqual((report["format"], report["truncated"], len(report["results"])), (1, False, 123))
        self.assertEqual(report["counts"], {
            "pass": 100,
            "imprecise": 0,
            "wrong": 121,
            "skipped": 1,
            "undecided": 0,
            "error": 1,
            "missing": 0
        })
        first = report["results"][0]
        self.assertEqual([first[key] for key in ("id", "verdict", "field", "diagnosis")],
                         [f"{STUBBY}/1", "wrong", "inertia", MISTAKE])
        self.assertGreater(first["error"], 1e12)
        self.assertEqual([(found["name"], found["explains"]) for found in report["diagnoses"]],
                         [(MISTAKE, 120)])
        self.assertEqual(counts(report["families"][STUBBY]), {"wrong": 120})
        self.assertEqual(report["operations"]["mass2d"]["judged"], ["mass", "centroid", "inertia"])
        everyday = len(solved("--id", CIRCLES, "--tag", "everyday"))
        self.assertEqual(counts(report["families"][CIRCLES]["everyday"]), {"pass": everyday})

    def test_a_result_a_line(self) -> None:
        text = self.check(mixed(), "--format", "json").out
        results = text[text.index('"results":['):].splitlines()[1:]
        self.assertEqual([json.JSONDecoder().raw_decode(line)[0] for line in results],
                         json.loads(text)["results"])

    def test_the_bodies_of_a_list_are_judged_as_one(self) -> None:
        report = self.check(solved("--id", "simultaneous2d/cradle"), "--format", "json").json()
        self.assertEqual(report["operations"]["simultaneous2d"]["judged"],
                         ["bodies.*.velocity", "bodies.*.angular_velocity"])

    def test_digits(self) -> None:
        records = [
            circle(None, 3.141592653589793 * (1 + 10**-digits)) for digits in (2.05, 6.05, 9.05, 11.05, 12.05)
        ]
        self.assertEqual(self.check(records, "--format", "json").json()["digits"], {"median": 9, "worst": 2})

    def test_beyond_the_limit_failures_come_first_and_the_worst_is_kept(self) -> None:
        records = [{**circle(f"skip/{n}"), "skip": "no"} for n in range(50)]
        records += [circle(f"f{n % 3000}/{n}", 4) for n in range(LIMIT + 500)] + [circle("late/worst", 400)]
        log = self.write("log.jsonl", lines(records))
        runs = [impulseref("check", log, "--format", "json", "--jobs", jobs) for jobs in (1, 5)]
        self.assertTrue(runs[0].out == runs[1].out, "the report depends on --jobs")
        report = runs[0].json()
        self.assertEqual((report["truncated"], report["unlisted"], report["limit"]), (True, 551, LIMIT))
        self.assertEqual([result["verdict"] for result in report["results"]], ["wrong"] * LIMIT)
        self.assertEqual(report["results"][-1]["id"], "late/worst")
        self.assertEqual(len(report["families"]), 1001)
        self.assertEqual(sum(family["counts"]["wrong"] for family in report["families"].values()),
                         LIMIT + 501)
        self.assertIn("551 more that did not pass are counted", prose(impulseref("check", log).out))

    def test_casts_that_are_far_off_are_listed_in_full_up_to_their_own_limit(self) -> None:
        def cast(name: str, fraction: float) -> Any:
            ball = {"type": "circle", "center": [0, 0], "radius": 1}
            return {"id": name, "op": "cast2d", "out": {"hit": True, "fraction": fraction},
                    "in": {"a": ball, "b": {**ball, "center": [3, 0]}, "translation": [-4, 0]}}

        records = [cast(f"far/{n}", 0.3) for n in range(700)]
        records += [cast("late/worst", 0.9), cast("late/imprecise", 0.25 + 1e-11), circle("late/circle", 4)]
        log = self.write("log.jsonl", lines(records))
        runs = [impulseref("check", log, "--format", "json", "--jobs", jobs) for jobs in (1, 5)]
        self.assertTrue(runs[0].out == runs[1].out, "the report depends on --jobs")
        report = runs[0].json()
        self.assertEqual((report["truncated"], report["unlisted"]), (True, 200))
        self.assertEqual([result["id"] for result in report["results"][499:]],
                         ["far/499", "late/imprecise", "late/circle", "late/worst"])
        for result in report["results"][:500] + report["results"][-1:]:
            self.assertEqual([result[key] for key in ("verdict", "field", "want")],
                             ["wrong", "fraction", 0.25])


class Junit(ReportTest):
    def tree(self, records: list[Any], *options: object) -> ElementTree.Element:
        run = self.check(records, "--format", "junit", *options)
        root = ElementTree.fromstring(run.out)
        for node in (root, *root):
            for name, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
                self.assertEqual(int(node.attrib[name]), len(list(node.iter(tag))))
        self.assertEqual(run.status == 1, root.attrib["failures"] != "0" or root.attrib["errors"] != "0")
        names = [(case.attrib["classname"], case.attrib["name"]) for case in root.iter("testcase")]
        self.assertEqual(len(names), len(set(names)))
        return root

    def test_a_test_for_each_case(self) -> None:
        root = self.tree(mixed())
        self.assertEqual([root.attrib[name] for name in ("tests", "failures", "errors")], ["223", "121", "1"])
        self.assertEqual(len(list(root.iter("skipped"))), 1)
        self.assertIn(MISTAKE, root.findtext(f".//testcase[@name='{STUBBY}/1']/failure", ""))

    def test_it_is_red_exactly_when_the_run_is(self) -> None:
        listed = self.write("known.txt", "x\n")
        self.assertEqual(
            self.tree([circle("x", 4), circle(None)], "--expected-failures", listed).attrib["tests"], "2")
        self.assertEqual(self.tree([circle("x")], "--expected-failures", listed).attrib["errors"], "1")
        self.assertEqual(self.tree([{**circle("x"), "skip": "no"}]).attrib["errors"], "1")

    def test_text_stays_text(self) -> None:
        root = self.tree(awkward())
        self.assertEqual({node.tag
                          for node in root.iter()},
                         {"testsuites", "testsuite", "testcase", "failure", "error", "skipped", "system-out"})
        self.assertIn("<img src=x", next(root.iter("error")).attrib["message"])


class Markdown(ReportTest):
    def test_it_fits_a_comment(self) -> None:
        text = self.check(many_families(), "--format", "markdown").out
        self.assertLess(len(text), 65536)
        self.assertIn("FAILED: 0 of 3,000 cases passed", text)

    @unittest.skipUnless(shutil.which("cmark-gfm"), "needs cmark-gfm")
    def test_text_stays_text_in_githubs_renderer(self) -> None:
        text = self.check(awkward(), "--format", "markdown").out
        html = subprocess.run(
            ["cmark-gfm", "--unsafe", "-e", "table", "-e", "autolink", "-e", "strikethrough"], input=text,
            capture_output=True, text=True, check=True).stdout
        root = ElementTree.fromstring(f"<div>{html}</div>")
        self.assertFalse({node.tag for node in root.iter()} & {"a", "img", "em", "script", "h1"})
        family = root.findall(".//tbody/tr")[1]
        self.assertIn("`a` | *b* [c](d)", family[0].text or "")
        self.assertEqual(family[1].text, "1")


class Output(ReportTest):
    def test_the_extension_chooses_the_format_unless_one_is_named(self) -> None:
        for name, start in {
                "r.json": "{",
                "r.xml": "<?xml",
                "r.md": "###",
                "r.html": "<!DOCTYPE",
                "r": "Results"
        }.items():
            self.assertTrue(self.report_file(name, [circle("x")]).read_text().startswith(start), name)
        self.assertIn(
            "PASSED",
            self.report_file("r.json", [circle("x")], "--format", "text").read_text().splitlines()[-1])

    def test_a_file_gets_the_report_and_the_log_its_conclusion(self) -> None:
        run = self.check([circle("x", 4)], "--output", self.folder / "r.json")
        self.assertEqual((run.status, run.out, os.listdir(self.folder)), (1, "", ["r.json"]))
        self.assertIn("FAILED", run.err)

    def test_links_and_permissions_are_kept(self) -> None:
        self.write("real.json", "earlier").chmod(0o640)
        for link, target in (("link.json", "real.json"), ("dangling.json", "new.json")):
            (self.folder / link).symlink_to(target)
            self.assertTrue(self.report_file(link, [circle("x")]).is_symlink())
            self.assertTrue(json.loads((self.folder / target).read_text())["ok"])
        self.assertEqual((self.folder / "real.json").stat().st_mode & 0o777, 0o640)

    def test_pipes_and_standard_output(self) -> None:
        self.write("log.jsonl", lines([circle("x")]))
        check = f"'{PROGRAM}' check log.jsonl --output"
        self.assertIn("PASSED", shell(f"{check} /dev/stdout", cwd=self.folder).out)
        self.assertIn("PASSED",
                      shell(f"mkfifo pipe; cat pipe & {check} pipe; wait; test -p pipe", cwd=self.folder).out)
        appended = shell(f"echo before > log; {check} /dev/stdout >> log; echo after >> log; cat log",
                         cwd=self.folder)
        self.assertRegex(appended.out, r"(?s)^before\n.*PASSED.*\nafter\n$")

    def test_a_write_that_fails_leaves_the_earlier_report(self) -> None:
        output = self.write("r.json", "earlier")
        done = subprocess.run([PROGRAM, "check", "--output", output], input=lines(mixed()), text=True,
                              check=False, capture_output=True,
                              preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)))
        self.assertNotIn(done.returncode, (0, 1))
        self.assertEqual((output.read_text(), os.listdir(self.folder)), ("earlier", ["r.json"]))

    def test_the_report_never_replaces_the_expected_failures(self) -> None:
        log, known = self.write("log.jsonl", lines([circle("x", 4)])), self.write("known.txt", "x\n")
        before = log.read_text(), known.read_text()
        for option in ("--expected-failures", "--write-expected-failures"):
            with self.subTest(option):
                self.assertEqual(impulseref("check", log, "--output", known, option, known).status, 2)
                self.assertEqual((log.read_text(), known.read_text()), before)

    def test_an_output_that_cannot_be_written_is_bad_usage(self) -> None:
        for output in (self.folder / "absent" / "r.json", self.folder, "/dev/full"):
            run = self.check([circle("x")], "--output", output)
            self.assertEqual(run.status, 2)
            self.assertIn(f"cannot write {output}", run.err)
