"""A real scheduler, with two worker processes, on loopback."""

import json
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest

from exact.sweep import cluster
from tests.sweep.support import certificates, read_table, shipped_rows, started, wait_until

distributed = pytest.importorskip("distributed")

LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}


@pytest.fixture
def scheduler():
    options = {"n_workers": 0, "protocol": "tcp://", "scheduler_kwargs": {"dashboard": False}}
    with distributed.LocalCluster(**LOOPBACK, **options) as running:
        yield running


def start_worker(stack, scheduler, name):
    options = "--no-nanny --no-dashboard --nthreads 1 --host 127.0.0.1"
    options += f" --dashboard-address 127.0.0.1:0 --name {name}"
    arguments = "distributed.cli.dask_worker", scheduler.scheduler_address, *options.split()
    return stack.enter_context(started(*arguments, stderr=subprocess.DEVNULL))


def test_a_worker_is_killed_mid_run(scheduler, tmp_path):
    arguments = "sweep", "search:1..40", "-o", tmp_path, "--scheduler", scheduler.scheduler_address
    with ExitStack() as stack:
        victim, _ = (start_worker(stack, scheduler, name) for name in ("victim", "survivor"))
        known = scheduler.scheduler.workers
        wait_until(lambda: len(known) == 2)
        (state,) = (worker for worker in known.values() if worker.name == "victim")
        sweep = stack.enter_context(started("exact", *arguments, stdout=subprocess.PIPE))
        wait_until(lambda: certificates(tmp_path) and state.processing)
        victim.kill()
        assert len(certificates(tmp_path)) < 40
        assert "Proved 40 of 40 games: 40 solved" in sweep.communicate(timeout=120)[0]
        assert sweep.returncode == 0
        assert [worker.name for worker in known.values()] == ["survivor"]
    assert read_table(tmp_path / "values.csv") == shipped_rows(1, 40)


def test_what_workers_send_is_checked(scheduler, cli, monkeypatch):
    def dishonest(game):
        from exact.families.search.game import SearchGame
        from exact.sweep.steps import propose

        if game.n == 4:
            raise ZeroDivisionError("a bug")
        return propose(SearchGame(1) if game.n == 2 else game).replace("9/5", "8/5")

    arguments = "sweep", "search:1..5", "-o", ".", "--scheduler", scheduler.scheduler_address
    with ExitStack() as stack:
        start_worker(stack, scheduler, "only")
        with monkeypatch.context() as patch:
            patch.setattr(cluster, "propose", dishonest)
            result = cli(*arguments, "--jobs", 2)
        assert result.exit_code == 70
        assert "rejected: search:2: the certificate is about another game" in result.stderr
        assert "rejected: search:3: proof.column" in result.stderr
        assert "search:4: this is a fault in exact itself" in result.stderr
        assert certificates(".") == [Path("search-1.cert.json"), Path("search-5.cert.json")]
        assert "3 solved, 2 kept" in cli(*arguments).stdout


def test_the_scheduler_is_lost(scheduler, tmp_path):
    arguments = "sweep", "search:1..3", "-o", tmp_path, "--scheduler", scheduler.scheduler_address
    with started("exact", *arguments, "--jobs", 2, stderr=subprocess.PIPE) as sweep:
        wait_until(lambda: len(scheduler.scheduler.tasks) == 2)
        scheduler.close()
        lines = sweep.communicate(timeout=120)[1].splitlines()
        (message,) = (line for line in lines if not line.startswith("["))  # all but progress
        assert "has stopped answering" in message and sweep.returncode == 3


@pytest.mark.slow
@pytest.mark.parametrize("blow", [signal.SIGSTOP, signal.SIGKILL])
def test_a_frozen_or_killed_scheduler_ends_the_sweep_which_then_resumes(
    cli, tmp_path, monkeypatch, caplog, blow
):
    options = "--host 127.0.0.1 --port 0 --no-dashboard --dashboard-address 127.0.0.1:0"
    command = "distributed.cli.dask_scheduler", *options.split(), "--scheduler-file", "s.json"
    collect, file = cluster.collect, tmp_path / "s.json"
    with ExitStack() as stack:
        process = stack.enter_context(started(*command, stderr=subprocess.DEVNULL))
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        address = json.loads(file.read_text())["address"]
        start_worker(stack, SimpleNamespace(scheduler_address=address), "only")

        def collect_then_strike(*arguments):
            collect(*arguments)
            process.send_signal(blow)
            monkeypatch.setattr(cluster, "_ANSWER_SECONDS", 1)

        monkeypatch.setattr(cluster, "collect", collect_then_strike)
        result = cli("sweep", "search:1..4", "-o", "out", "--scheduler", address, "--jobs", 1)
    assert result.exit_code == 3 and result.stderr.count("undecided:") == 1
    assert "has stopped answering" in result.stderr and not caplog.records
    assert "3 solved, 1 kept" in cli("sweep", "search:1..4", "-o", "out", "--jobs", 1).stdout


@pytest.fixture
def deaf_address():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{deaf.getsockname()[1]}"


def test_no_scheduler_at_the_address(cli, monkeypatch, deaf_address):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    result = cli("sweep", "rps", "-o", ".", "--scheduler", deaf_address)
    assert result.exit_code == 2
    assert "cannot reach a Dask scheduler" in result.stderr


@pytest.mark.parametrize("address", ["", "127.0.0.1:port"])
def test_a_malformed_address(cli, address):
    result = cli("sweep", "rps", "-o", ".", "--scheduler", address)
    assert result.exit_code == 2
    assert "cannot reach a Dask scheduler" in result.stderr


def test_without_the_extra(cli, monkeypatch, deaf_address):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = cli("sweep", "rps", "-o", ".", "--scheduler", deaf_address)
    assert result.exit_code == 2
    assert "dask extra" in result.stderr
