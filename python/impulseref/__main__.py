"""Runs the program that the wheel carries."""
import os
import signal
import subprocess
import sys
from pathlib import Path


def main() -> None:
    program = Path(__file__).with_name("bin") / "impulseref"
    if os.name != "posix":
        sys.exit(subprocess.call([str(program), *sys.argv[1:]]))
    # Python ignores these, and so would the program and each adapter.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    # Reports print commands that start with this name.
    name = str(program) if sys.argv[0].endswith(".py") else sys.argv[0]
    os.execv(program, [name, *sys.argv[1:]])


if __name__ == "__main__":
    main()
