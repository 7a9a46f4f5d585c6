"""The rules of the source's layout: which way includes run, and where an operation may be named."""
import re
import unittest
from fnmatch import fnmatch
from pathlib import Path

from support import ROOT

VALIDATOR = ROOT / "validator"

# The parts of validator/, from the lowest up. A file may include its own part and those below it. A pattern
# is a path from src/ or include/impulseref/validator/, and a file belongs to the first part that matches it.
PARTS = {
    "system": ["system/*", "output_file.*"],
    "basics": ["arguments.*", "console.*", "read_whole.*", "report/escape.*"],
    "input": ["input/*", "input.*", "csv.*"],
    "explain": ["explain/*"],
    "ops": ["ops/*"],
    "report": ["report/*", "tally.*"],
    "options": ["options.*", "selection.*"],
    "assess": ["assess.*"],
    "adapter": ["adapter/*", "adapter.*"],
    "check": ["check/*"],
    "fuzz": ["fuzz/*"],
    "study": ["study/*"],
    "commands": ["commands/*", "command.*", "command_line.*"],
}
FOLDERS = [VALIDATOR / "src", VALIDATOR / "include" / "impulseref" / "validator"]

LAYERS = ["lib", "reference", "judge", "golden", "property_tests", "validator"]
OPERATIONS = re.findall(r"^ +X\((\w+),", (ROOT / "lib/include/impulseref/ops/list.hpp").read_text(), re.M)


def sources(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix in (".cpp", ".hpp", ".js"))


def rank_of(path: Path) -> int:
    name = next(str(path.relative_to(folder)) for folder in FOLDERS if path.is_relative_to(folder))
    for rank, patterns in enumerate(PARTS.values()):
        if any(fnmatch(name, pattern) for pattern in patterns):
            return rank
    raise AssertionError(f"{name} is in none of the PARTS")


def includes_of(path: Path) -> list[Path]:
    """Those that are in validator/."""
    names = re.findall(r'^#include ["<](.+)[">]', path.read_text(encoding="utf-8"), re.M)
    found = [(base / name).resolve() for name in names for base in (path.parent, VALIDATOR / "include")]
    return [header for header in found if header.is_file()]


def may_name_operations(path: Path) -> bool:
    # The released headers impulseref/<operation>.hpp only forward to ops/.
    forwards = path.parent == Path("lib/include/impulseref") and path.stem in OPERATIONS
    return forwards or "ops" in path.parts or "tests" in path.parts


class Structure(unittest.TestCase):
    maxDiff = None

    def test_no_include_runs_from_a_lower_part_to_a_higher_one(self) -> None:
        edges = [(path, header) for folder in FOLDERS for path in sources(folder)
                 for header in includes_of(path)]
        self.assertTrue(edges)
        self.assertEqual([f"{path.relative_to(ROOT)} includes {header.relative_to(ROOT)}"
                          for path, header in edges if rank_of(header) > rank_of(path)], [])

    def test_only_the_system_part_depends_on_the_system(self) -> None:
        special = re.compile(r"#include <(?!(?:arb|csv|simdjson|zlib)\.h|(?:fmt|gtest|oneapi|rapid\w+|tbb)\b)"
                             r"[\w/]+\.h>"
                             r"|\b(?:__attribute__|__builtin_\w+|asm|_WIN32|__linux__|strto\w+_l)\b")
        found = [str(path.relative_to(ROOT)) for layer in LAYERS for path in sources(ROOT / layer)
                 if "tests" not in path.relative_to(ROOT).parts and special.search(path.read_text("utf-8"))]
        self.assertIn("validator/src/system/posix/reaper.cpp", found)
        self.assertEqual([path for path in found if not path.startswith("validator/src/system/")], [])

    def test_no_operation_is_named_outside_the_ops_folders(self) -> None:
        self.assertTrue(OPERATIONS)
        name = re.compile("|".join(OPERATIONS), re.IGNORECASE)
        found = []
        for path in (source.relative_to(ROOT) for layer in LAYERS for source in sources(ROOT / layer)):
            if may_name_operations(path):
                continue
            for number, line in enumerate((ROOT / path).read_text(encoding="utf-8").splitlines(), 1):
                # The released reference.hpp declares what reference/ops/ holds.
                released = path.name == "reference.hpp" and line.startswith("#include")
                if name.search(line) and not released:
                    found.append(f"{path}:{number}")
        self.assertEqual(found, [])
