"""The engines: each is a folder under adapters/ that has a findings.json."""
import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterable

from .findings import Finding, Json, read_findings

ROOT = Path(__file__).resolve().parents[2]
ADAPTERS = ROOT / "adapters"
CONDA_LIST = ADAPTERS / "conda.txt"
CODE = (".cpp", ".hpp", ".mjs", ".gd")


def digest(parts: Iterable[bytes | str]) -> str:
    hashed = hashlib.sha256()
    for part in parts:
        hashed.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return hashed.hexdigest()[:16]


@dataclass
class Engine:
    key: str
    name: str
    source: str
    folder: Path
    command: list[str]
    findings: list[Finding]
    notes: list[str] = field(default_factory=list)
    defaults: list[str] = field(default_factory=list)  # the operations that a default setting changes
    conda: bool = False
    packages: list[str] = field(default_factory=list)  # lists in scripts/packages/, beyond `engines`

    @property
    def in_javascript(self) -> bool:
        return self.command[0] == "node"

    @property
    def shown_command(self) -> str:
        """As typed at the root of a checkout, once the scoreboard has built it."""
        if self.in_javascript:
            return f"node adapters/js/{self.key}/adapter.mjs"
        return f"build/engines/{self.key}"

    @property
    def bugs(self) -> list[Finding]:
        """Each once, however many operations it spoils."""
        return [finding for finding in self.findings if finding.kind == "bug" and not finding.follows]

    def reproduction(self, bug: Finding) -> Path:
        return self.folder / "bugs" / (bug.id + (".mjs" if self.in_javascript else ".cpp"))

    def adapter_digest(self) -> str:
        """Of all that decides its answers: the adapter's code, and the versions that are pinned."""
        if self.in_javascript:
            shared = ADAPTERS / "js/shared"
            pinned = json.dumps(json.loads((ADAPTERS / "js/package.json").read_bytes())["dependencies"])
        else:
            shared, pinned = ADAPTERS / "common", CONDA_LIST.read_text() * self.conda
        files = [
            path for folder in (self.folder, shared) for path in sorted(folder.iterdir())
            if path.suffix in CODE
        ]
        return digest([pinned, *(path.read_bytes() for path in files)])


def read_engine(path: Path, programs: Path) -> Engine:
    folder = path.parent
    script = folder / "adapter.mjs"
    command = ["node", str(script)] if script.exists() else [str(programs / folder.name)]
    try:
        data: Json = json.loads(path.read_text(encoding="utf-8"))
        engine = Engine(folder.name, data["name"], data["source"], folder, command,
                        read_findings(data["findings"]), data.get("notes", []), data.get("defaults", []),
                        data.get("conda", False), data.get("packages", []))
        for bug in engine.bugs:
            if not engine.reproduction(bug).exists():
                raise ValueError(f"{bug.id}: a bug needs a program that shows it, {engine.reproduction(bug)}")
        return engine
    except KeyError as key:
        raise ValueError(f"{path}: {key} is missing") from None
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def find_engines(adapters: Path, programs: Path) -> list[Engine]:
    """`programs` is the folder in which the C++ adapters are built."""
    paths = [*adapters.glob("*/findings.json"), *adapters.glob("js/*/findings.json")]
    return sorted((read_engine(path, programs) for path in paths), key=lambda engine: engine.name.lower())
