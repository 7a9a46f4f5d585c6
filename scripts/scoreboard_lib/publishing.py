"""Writes the pages, and tells whether those in the checkout are stale.

An engine that can be run is measured again and compared. For any other, the stamp at the foot of its page
shows whether the adapter, the findings, the templates or the corpus have changed since."""
import difflib
from pathlib import Path

from . import pages
from .engines import Engine, digest
from .pairs import pair_tables
from .program import Program
from .scoring import Score

OVERVIEW = "docs/engines.md"
# The pages of which only a section is generated: its name, which is also that of its template.
SECTIONS = {"README.md": "scoreboard", "docs/accuracy.md": "pairs"}


def page_of(engine: Engine) -> str:
    return f"docs/engines/{engine.key}.md"


def stamp(engines: list[Engine], program: Program) -> str:
    files = [*sorted(pages.TEMPLATES.iterdir()), *(engine.folder / "findings.json" for engine in engines)]
    made_from = digest([
        *program.case_digests.values(), *(engine.adapter_digest() for engine in engines),
        *(path.read_bytes() for path in files)
    ])
    return f"<!-- Written by scripts/scoreboard from {made_from} -->\n"


def engine_page(score: Score, program: Program) -> str:
    return pages.render("engine.j2", score=score) + "\n" + stamp([score.engine], program)


def with_section(text: str, page: str, section: str) -> str:
    begin, end = f"<!-- {SECTIONS[page]} -->", f"<!-- /{SECTIONS[page]} -->"
    before, found_begin, rest = text.partition(begin)
    _, found_end, after = rest.partition(end)
    if not found_begin or not found_end:
        raise ValueError(f"{page}: the table goes between {begin} and {end}, which are not there")
    return f"{before}{begin}\n{section}{end}{after}"


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8") if path.exists() else ""


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(path.name + ".new")
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)


def write_shared_pages(root: Path, scores: list[Score], program: Program) -> None:
    facts = {"scores": scores, "cases": len(program.cases), "pairs": pair_tables(program, scores)}
    foot = "\n" + stamp([score.engine for score in scores], program)
    for page, name in SECTIONS.items():
        write(root / page, with_section(read(root / page), page, pages.render(f"{name}.j2", **facts) + foot))
    write(root / OVERVIEW, pages.render("overview.j2", **facts) + foot)


def stale_stamps(root: Path, engines: list[Engine], program: Program) -> list[str]:
    stamps = {page_of(engine): stamp([engine], program) for engine in engines}
    stamps.update(dict.fromkeys([OVERVIEW, *SECTIONS], stamp(engines, program)))
    return [f"{page} is stale" for page, wanted in stamps.items() if wanted not in read(root / page)]


def stale_figures(root: Path, score: Score, program: Program) -> list[str]:
    """Where the checkout differs from what was just measured."""
    problems = []
    whole_files = {
        root / page_of(score.engine): engine_page(score, program),
        score.engine.folder / "expected-failures.txt": score.expected_failures
    }
    for path, text in whole_files.items():
        if changes := list(difflib.unified_diff(read(path).splitlines(), text.splitlines(), n=0,
                                                lineterm="")):
            problems.append("\n    ".join([f"{path} is stale:", *changes[2:22]]))
    for page, template in ((OVERVIEW, "overview.j2"), ("README.md", "scoreboard.j2")):
        lines = pages.render(template, scores=[score], cases=len(program.cases)).splitlines()
        rows = {line for line in lines if f"engines/{score.engine.key}.md" in line}
        if not rows <= set(read(root / page).splitlines()):
            problems.append(f"its rows in {page} are stale")
    return problems
