"""What a certificate proves, or why it does not, as one line and an exit code."""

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
