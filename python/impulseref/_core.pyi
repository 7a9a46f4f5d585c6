version: str

class Measure:
    field: str
    verdict: str
    off: float
    relative: float
    error: float
    ulps: float
    digits: float

class Checked:
    id: str
    verdict: str
    field: str
    mistake: str
    text: str
    ignored: str
    measures: list[Measure]

def cases(options: dict[str, list[str]], /) -> list[str]: ...
def solve(text: str, options: dict[str, list[str]], /) -> str: ...
def check(text: str, options: dict[str, list[str]], /) -> Checked: ...
