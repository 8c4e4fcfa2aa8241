"""`python -m exact.check CERT...`, or `python -m check CERT...` beside a copy of this folder."""

import argparse
import sys

from .report import report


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
