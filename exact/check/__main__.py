"""`python -m exact.check CERT...`, or `python -m check CERT...` beside a copy of this folder."""

import argparse
import sys

from . import Rejected, Undecided, verify


def check_file(certificate: str | bytes) -> tuple[int, str]:
    """The exit code, and the line to print."""
    try:
        theorem = verify(certificate)
        return 0, str(theorem) if theorem.kind == "audit" else f"proved: {theorem}"
    except Rejected as error:
        return 1, f"rejected: {error}"
    except OSError as error:
        return 2, f"error: {error.strerror}"
    except (Undecided, MemoryError) as error:
        return 3, f"undecided: {str(error) or 'out of memory'}"
    except Exception as error:  # Python's own exit code would be 1, which is a verdict here
        return 70, f"error: a fault in the checker itself: {error!r}"


def report(name: str, certificate: str | bytes) -> int:
    """Print what the certificate proves, or why it does not, and give the exit code."""
    code, verdict = check_file(certificate)
    encoding = sys.stdout.encoding
    print(f"{name}: {verdict}".encode(encoding, "backslashreplace").decode(encoding))
    return code


def main() -> int:
    """Check each file named. The exit code is the least that is not 0, if there is one."""
    parser = argparse.ArgumentParser(prog="check", description="Check exact/1 certificates.")
    parser.add_argument("certificates", nargs="+", metavar="CERT")
    codes = [report(path, path) for path in parser.parse_args().certificates]
    return min(filter(None, codes), default=0)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
