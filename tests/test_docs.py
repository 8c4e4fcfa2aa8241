"""The manual's examples, run in order in a scratch folder that has a copy of certificates/.

A block with title="NAME" is saved as that file. In a `console` block each `$` line is run, and what
follows it must match its output, where `...` stands for anything; a command must succeed unless it
ends in a comment such as `# exits 1`. A `pycon` block is a doctest. `sh` blocks are not run.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r'^```(\w*)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
NEEDS_NO_SHELL = re.compile(r'exact ([\w ,./:=%+-]|"[^"$`\\]*")+(# exits \d+)?')
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
pages = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def run_command(command, cli):
    """Its exit code and output. Most run in this process, since imports cost more than they do."""
    if NEEDS_NO_SHELL.fullmatch(command):
        result = cli(*shlex.split(command, comments=True)[1:])
        return result.exit_code, result.output
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    result = subprocess.run(
        command,
        shell=True,
        env={**os.environ, "PATH": path, "PYTHONUTF8": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    return result.returncode, result.stdout


def run_console(block, cli):
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, expected = re.split(r"(?<!\\)\n", example, maxsplit=1)
        code, output = run_command(command, cli)
        stated = re.search(r"# exits (\d+)$", command)
        assert code == (int(stated[1]) if stated else 0), f"{command}\n{output}"
        if expected.strip():
            matches = doctest.OutputChecker().check_output(expected, output, FLAGS)
            assert matches, f"{command}\n{output}"


@pages
def test_examples(page, tmp_path, cli):
    shutil.copytree(ROOT / "certificates", tmp_path / "certificates")
    names = {}
    for language, title, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        if title:
            Path(title).parent.mkdir(parents=True, exist_ok=True)
            Path(title).write_text(block, encoding="utf-8")
        elif language == "console":
            run_console(block, cli)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
            names = test.globs


@pages
def test_links(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)", prose):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)$", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
