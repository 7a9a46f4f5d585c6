"""An adapter that gives the answers recorded in a file: a hello, and then results."""
import json
import sys

if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8") as recorded:
        hello, *lines = [line for line in recorded if line.startswith("{")]
    answers = {json.loads(line).get("id"): line for line in lines}
    print(hello, end="", flush=True)
    for line in sys.stdin:
        print(answers[json.loads(line)["id"]], end="", flush=True)
