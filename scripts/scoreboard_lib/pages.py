"""Renders templates/ as Markdown. The data that a template prints always stays text."""
import json
import re
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from .findings import Finding, Json

TEMPLATES = Path(__file__).with_name("templates")


def percent(part: int, whole: int) -> str:
    """Rounded down, so that 100 means all."""
    return f"{100 * part // whole}%"


def numbers(value: Any, precision: int) -> str:
    if isinstance(value, bool) or value is None:
        return json.dumps(value)
    if not isinstance(value, list):
        return value if isinstance(value, str) else f"{value + 0.0:.{precision}g}"
    items = [value[0:3], value[3:6], value[6:9]] if len(value) == 9 else value  # a tensor comes flattened
    return "[" + ", ".join(numbers(item, precision) for item in items) + "]"


def comparison(example: Json) -> str:
    """With enough digits to show the difference."""
    if "got" not in example:
        return f"got   {example['verdict']}: {example.get('message', '')}"
    field, got, want = example["field"], example["got"], example["want"]
    first_difference = next((n for n in range(1, 17) if numbers(got, n) != numbers(want, n)), 17)
    precision = min(17, max(6, first_difference + 2))
    both_numbers = all(type(value) in (int, float) for value in (got, want))
    change = f"  ({100 * (got / want - 1):+.3g}%)" if both_numbers and got * want > 0 else ""
    return f"got   {field} {numbers(got, precision)}{change}\nwant  {field} {numbers(want, precision)}"


def case_line(finding: Finding) -> str:
    return json.dumps({"id": finding.id, **(finding.case or {})}, separators=(",", ":"))


def markdown_text(value: object) -> Markup:
    if isinstance(value, Markup):
        return value
    return Markup(re.sub(r"([\\`*_\[\]<>|&#~$])", r"\\\1", str(value).replace("\n", " ")))


def code(value: object) -> Markup:
    return Markup("`" + str(value).replace("`", "'").replace("\n", " ") + "`")


def prose(text: str) -> Markup:
    """Text in which `backticks` mark code."""
    pieces = re.split(r"`([^`]+)`", text)
    return Markup("").join(code(piece) if i % 2 else markdown_text(piece) for i, piece in enumerate(pieces))


def cell(text: Markup) -> Markup:
    """In a table a bar must be escaped, even in code."""
    return Markup(re.sub(r"(?<!\\)\|", r"\|", text))


def setting(value: object) -> Markup:
    if isinstance(value, float):
        return code(f"{value:.4g}")
    return cell(
        markdown_text(value) if isinstance(value, str) else code(json.dumps(value, ensure_ascii=False)))


ENVIRONMENT = jinja2.Environment(loader=jinja2.FileSystemLoader(TEMPLATES),
                                 autoescape=True,
                                 finalize=markdown_text,
                                 undefined=jinja2.StrictUndefined,
                                 trim_blocks=True,
                                 lstrip_blocks=True)
ENVIRONMENT.filters.update(case_line=case_line,
                           cell=cell,
                           code=code,
                           commas="{:,}".format,
                           comparison=comparison,
                           percent=percent,
                           prose=prose,
                           setting=setting)


def render(template: str, **facts: Any) -> str:
    return re.sub(r"\n{3,}", "\n\n", ENVIRONMENT.get_template(template).render(facts)).strip() + "\n"
