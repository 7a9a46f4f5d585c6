"""Certified answers and verdicts for collision response: the commands `cases`, `solve` and `check`.

    for case in impulseref.cases(op="mass3d", tag="everyday"):
        result = impulseref.check({**case, "out": mine(case["in"])})
        assert result.verdict == "pass", result

Records are dicts, with the members that they have in JSON. Each function releases the GIL while it works.
"""
from __future__ import annotations

import json
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any, Literal, cast

from . import _core

__all__ = ["Error", "Measure", "OptionError", "RecordError", "Result", "UndecidedError", "Verdict",
           "cases", "check", "solve"]
__version__: str = _core.version

Verdict = Literal["pass", "imprecise", "wrong", "skipped", "undecided", "error"]


class Error(Exception):
    """The base of our exceptions. `field` is the path of what is at fault, such as "in.a.mass", or empty."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


class RecordError(Error, ValueError):
    """A record lacks a field, or has one that is ill-formed or out of range."""


class OptionError(Error, ValueError):
    """A keyword argument has a value that we do not know, or the selection is empty."""


class UndecidedError(Error, ArithmeticError):
    """No enclosure could settle the answer."""


@dataclass(frozen=True)
class Measure:
    """How far one output is from the answer, in its worst component."""
    verdict: Verdict
    off: float  # in the output's own units
    relative: float  # over its natural size
    error: float  # in the units of which 16 are allowed
    ulps: float
    digits: float  # correct decimal digits


# A str, since pytest cuts any other assertion message to 240 characters, and the diagnosis with it.
class Result(str):
    """The verdict on one record. Its text is the text report's entry, and it is true only for a pass."""
    id: str | None
    verdict: Verdict
    field: str | None  # the worst output, if any was judged
    outputs: dict[str, Measure]
    mistake: str | None  # the catalogued mistake that the failure looks like

    def __bool__(self) -> bool:
        return self.verdict == "pass"

    def __repr__(self) -> str:
        return f"<Result {self.verdict}>"


def cases(*, op: str | Iterable[str] | None = None, tag: str | Iterable[str] | None = None,
          exclude_tag: str | Iterable[str] | None = None, id: str | Iterable[str] | None = None,
          edition: int | None = None, precision: str | int | None = None, shard: str | None = None,
          count: int | None = None, seed: int | None = None) -> list[dict[str, Any]]:
    """The golden cases without their answers or, given `count`, freshly generated ones."""
    options = _options(op=op, tag=tag, exclude_tag=exclude_tag, id=id, edition=edition, precision=precision,
                       shard=shard, count=count, seed=seed)
    return [json.loads(text) for text in _core.cases(options)]


def solve(case: Mapping[str, Any], *, digits: int | None = None, scalar: str | None = None,
          mistake: str | None = None) -> dict[str, Any]:
    """The case's "out": certified, or else from the library in a `scalar`, or with a catalogued `mistake`.

    Its numbers are floats or, given `digits`, Decimals with so many significant digits.
    """
    text = _core.solve(_json(case), _options(digits=digits, scalar=scalar, mistake=mistake))
    out: dict[str, Any] = _numbers(json.loads(text, parse_int=str, parse_float=str),
                                   float if digits is None else Decimal)
    return out


def check(record: Mapping[str, Any], *, precision: str | int | None = None,
          tolerance: float | None = None) -> Result:
    """Judges a record's "out", for its "op" and "in" or else for the case that its "id" names."""
    found = _core.check(_json(record), _options(precision=precision, tolerance=tolerance))
    if found.ignored:
        warnings.warn(f"{found.ignored} is not an output of this operation, and is not judged", stacklevel=2)
    result = Result(found.text.rstrip())
    result.id, result.verdict = found.id or None, cast(Verdict, found.verdict)
    result.field, result.mistake = found.field or None, found.mistake or None
    result.outputs = {m.field: Measure(cast(Verdict, m.verdict), m.off, m.relative, m.error, m.ulps, m.digits)
                      for m in found.measures}
    return result


def _plain(value: Any) -> object:
    """What JSON can hold, for an object that it cannot. Any other goes as text, and its field is refused."""
    if hasattr(value, "tolist"):  # NumPy's arrays and scalars, of which a longdouble stays what it is
        plain = value.tolist()
        return str(plain) if isinstance(plain, type(value)) else plain
    if isinstance(value, Decimal):
        return str(value)
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "__len__") and hasattr(value, "__getitem__") and not isinstance(value, bytes):
        return list(value)
    return float(value) if isinstance(value, Real) else repr(value)


def _json(record: object) -> str:
    return json.dumps(record, default=_plain)


def _options(**given: object) -> dict[str, list[str]]:
    options = {}
    for name, value in given.items():
        if value is not None:
            values = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
            options["--" + name.replace("_", "-")] = [str(item) for item in values]
    return {name: values for name, values in options.items() if values}


def _numbers(tree: Any, number: Callable[[str], object]) -> Any:
    if isinstance(tree, dict):
        return {key: _numbers(value, number) for key, value in tree.items()}
    if isinstance(tree, list):
        return [_numbers(value, number) for value in tree]
    return tree if isinstance(tree, bool) else number("nan" if tree is None else tree)
