"""`python -m exact.check CERT...`, or `python -m check CERT...` beside a copy of this folder."""

import argparse
import sys

from . import Rejected, Undecided, verify


def check_file(path: str) -> tuple[int, str]:
    try:
        theorem = verify(path)
        return 0, str(theorem) if theorem.kind == "audit" else f"proved: {theorem}"
    except Rejected as error:
        return 1, f"rejected: {error}"
    except OSError as error:
        return 2, f"error: {error.strerror}"
    except (Undecided, MemoryError) as error:
        return 3, f"undecided: {str(error) or 'out of memory'}"
    except Exception as error:  # Python's own exit code would be 1, which is a verdict here
        return 70, f"error: a fault in the checker itself: {error!r}"


def main() -> int:
    parser = argparse.ArgumentParser(prog="check", description="Check exact/1 certificates.")
    parser.add_argument("certificates", nargs="+", metavar="CERT")
    failures = []
    for path in parser.parse_args().certificates:
        code, verdict = check_file(path)
        encoding = sys.stdout.encoding
        print(f"{path}: {verdict}".encode(encoding, "backslashreplace").decode(encoding))
        if code:
            failures.append(code)
    return min(failures, default=0)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
