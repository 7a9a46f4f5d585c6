"""The module, held against the program that it shares its code with, and as a pytest user meets it."""
import json
import math
import os
import pickle
import re
import subprocess
import sys
import threading
import time
from decimal import Decimal
from pathlib import Path

import numpy as np
import pytest

import impulseref

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples" / "python"
DISC = {"op": "mass2d", "in": {"shape": {"type": "circle", "center": [1, 2], "radius": 1}, "density": 1}}


def program(*arguments, text=""):
    return subprocess.run([os.environ["IMPULSEREF"], *arguments], input=text, text=True,
                          capture_output=True).stdout


def disc(**changes):
    return {**DISC, "in": {**DISC["in"], "shape": {**DISC["in"]["shape"], **changes}}}


def pytest_on(folder, text):
    (folder / "test_mine.py").write_text(text)
    return subprocess.run([sys.executable, "-B", "-m", "pytest", "-x", "-q", "-p", "no:cacheprovider"],
                          cwd=folder, text=True, capture_output=True)


@pytest.mark.parametrize("options, arguments", [
    ({"op": "mass3d", "tag": "everyday"}, "--op mass3d --tag everyday"),
    ({"op": ["mass2d", "contact2d"], "exclude_tag": ("everyday",), "precision": "f32", "shard": "2/9"},
     "--op mass2d,contact2d --exclude-tag everyday --precision f32 --shard 2/9"),
    ({"id": "mass2d/textbook"}, "--id mass2d/textbook"),
    ({"count": np.int64(20), "seed": 7, "edition": 2}, "--count 20 --seed 7 --edition 2"),
])
def test_cases_are_the_programs(options, arguments):
    printed = program("cases", *arguments.split()).splitlines()
    assert printed and impulseref.cases(**options) == [json.loads(line) for line in printed]


def test_every_operations_own_answer_passes():
    first = {}
    for case in impulseref.cases(edition=2, tag="everyday"):
        first.setdefault(case["op"], case)
    assert len(first) > 8
    for case in first.values():
        for record in (case, {"id": case["id"]}, {"op": case["op"], "in": case["in"]}):
            result = impulseref.check({**record, "out": impulseref.solve(case)})
            assert result and result.verdict == "pass" and result.mistake is None, result


def test_solve_gives_floats_or_decimals():
    assert impulseref.solve(DISC) == {"mass": math.pi, "centroid": [1, 2], "inertia": math.pi / 2}
    assert type(impulseref.solve(DISC)["centroid"][0]) is float
    exact = impulseref.solve(DISC, digits=40)
    assert exact["mass"] == Decimal("3.141592653589793238462643383279502884197")
    assert impulseref.check({**DISC, "out": exact}, precision=113).verdict == "pass"
    assert impulseref.check({**DISC, "out": impulseref.solve(DISC)}, precision=113).verdict != "pass"
    assert np.float32(impulseref.solve(DISC, scalar="float")["mass"]) == np.float32(math.pi)


def test_a_failure_prints_as_the_reports_entry():
    case, = impulseref.cases(id="mass2d/capsule/stubby/70")
    record = {**case, "out": impulseref.solve(case, mistake="capsule-caps-as-discs")}
    result = impulseref.check(record)
    assert (result.verdict, result.field, result.mistake) == ("wrong", "inertia", "capsule-caps-as-discs")
    assert not result and result.outputs["mass"].verdict == "pass"
    report = program("check", "--id", case["id"], text=json.dumps(record))
    assert result.count("\n") > 3
    assert str(result) in re.sub(r"\S*impulseref explain", "impulseref explain", report)
    assert vars(pickle.loads(pickle.dumps(result))) == vars(result)


def test_errors_are_measured_for_a_pass_too():
    measure = impulseref.check({**DISC, "out": {"mass": math.pi + 2 ** -50}}).outputs["mass"]
    assert measure.verdict == "pass"
    assert measure.off == pytest.approx(2 ** -50 - 1.2246467991473532e-16, rel=0.02, abs=0)
    assert measure.ulps == pytest.approx(1.724, rel=0.02)


def test_precision_and_tolerance():
    rough = {**DISC, "out": {"mass": np.float32(math.pi)}}
    assert not impulseref.check(rough) and "f32" in impulseref.check(rough)
    assert impulseref.check(rough, precision="f32") and impulseref.check(rough, tolerance=1e-6)


@pytest.mark.parametrize("bad", [math.nan, math.inf, None, np.float32("nan")])
def test_what_is_not_finite_is_wrong(bad):
    assert impulseref.check({**DISC, "out": {"mass": bad}}, tolerance=1).verdict == "wrong"


def test_no_result_is_no_pass():
    assert impulseref.check({**DISC, "skip": "no discs"}).verdict == "skipped"
    assert impulseref.check({**DISC, "error": "crashed"}).verdict == "error"
    assert impulseref.check({**DISC, "out": {}}).verdict == "error"
    with pytest.warns(UserWarning, match="out.inertya is not an output"):
        impulseref.check({**DISC, "out": {"mass": math.pi, "inertya": 0}})


def test_numpy_arrays_are_taken_for_vectors_tensors_and_vertices():
    corners = np.array([[0, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]], np.float32)[:, 1:]
    faces = np.array([[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]], np.uint16)
    case = {"op": "mass3d", "in": {"shape": {"type": "mesh", "vertices": corners, "triangles": faces},
                                   "density": np.int32(6)}}
    want = impulseref.solve(case)
    assert want["mass"] == 1 and want["centroid"] == [0.25] * 3
    out = {"mass": np.longdouble(1), "centroid": np.full(3, 0.25, np.longdouble),
           "inertia": [np.array(row) for row in want["inertia"]]}
    assert impulseref.check({**case, "out": out})
    assert impulseref.check({**case, "out": {"inertia": 2 * np.array(want["inertia"]).T}}).verdict == "wrong"


@pytest.mark.parametrize("case, field", [
    (disc(radius=-1), "in.shape.radius"),
    (disc(radius=object()), "in.shape.radius"),
    (disc(radius=1j), "in.shape.radius"),
    (disc(center=np.zeros(3)), "in.shape.center"),
    (disc(type="cirkle"), "in.shape.type"),
    ({"op": "mass2d"}, "in"),
])
def test_an_error_names_the_field(case, field):
    for call in (lambda: impulseref.solve(case), lambda: impulseref.check({**case, "out": {"mass": 1}})):
        with pytest.raises(impulseref.RecordError, match=re.escape(field + ": ")) as caught:
            call()
        assert pickle.loads(pickle.dumps(caught.value)).field == field


@pytest.mark.parametrize("record, field", [
    (DISC, "out"),
    ({**DISC, "out": {"centroid": [1]}}, "out.centroid"),
    ({"id": "mine/1", "out": {"mass": 1}}, "id"),
    ({}, "in"),
])
def test_a_result_that_cannot_be_judged_raises(record, field):
    with pytest.raises(ValueError) as caught:
        impulseref.check(record)
    assert caught.value.field == field


def test_an_unknown_option_raises():
    with pytest.raises(impulseref.OptionError, match="mass3d"):
        impulseref.cases(op="mas3d")
    with pytest.raises(impulseref.OptionError, match="no case matches"):
        impulseref.cases(op="mass2d", tag="mesh")
    with pytest.raises(impulseref.OptionError, match="precision"):
        impulseref.check({**DISC, "out": {"mass": 1}}, precision="half")


def test_the_gil_is_released():
    """With switching all but off, this thread can run only while the other has let go."""
    interval, finished = sys.getswitchinterval(), []
    sys.setswitchinterval(1000)
    try:
        for call in (lambda: impulseref.cases(count=300), lambda: impulseref.solve(DISC, digits=1000),
                     lambda: impulseref.check({**DISC, "out": {"mass": 1}})):
            seen, deadline = [], time.monotonic() + 20

            def work():
                while not seen and time.monotonic() < deadline:
                    call()
                finished.append(bool(seen))
            worker = threading.Thread(target=work)
            worker.start()
            seen.append(True)
            worker.join()
    finally:
        sys.setswitchinterval(interval)
    assert finished == [True] * 3


def test_a_pytest_user_gets_the_whole_diagnosis(tmp_path):
    example = (EXAMPLES / "test_engine.py").read_text()
    assert pytest_on(tmp_path, example).returncode == 0
    negated = 'out["inertia"] * (2 * np.eye(3) - 1)'
    failed = pytest_on(tmp_path, example.replace('"out": out}', f'"out": {{"inertia": {negated}}}}}'))
    assert failed.returncode == 1 and "test_mesh[mass3d/" in failed.stdout
    assert "Looks like products-of-inertia-negated" in failed.stdout
    assert "impulseref explain mass3d/" in failed.stdout


def test_the_plot_is_drawn(tmp_path):
    subprocess.run([sys.executable, "-B", EXAMPLES / "plot_error.py"], cwd=tmp_path, check=True)
    assert (tmp_path / "error.png").read_bytes().startswith(b"\x89PNG")


def test_the_manuals_code_runs_or_is_an_examples():
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text(), re.DOTALL)
    examples = "".join(path.read_text() for path in EXAMPLES.glob("*.py"))
    assert blocks
    for block in blocks:
        if block not in examples:
            exec(block, {})
