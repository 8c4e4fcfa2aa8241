"""Many games at once: a certificate for each and a table of their values, in one folder."""

from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from exact.base.files import make_folder
from exact.base.progress import report
from exact.formats.options import ReadOptions
from exact.sweep import cluster, local, table
from exact.sweep.plan import for_each_setting, plan
from exact.sweep.steps import Outcome


def sweep(
    specs: Sequence[str],
    folder: Path,
    options: ReadOptions,
    jobs: int | None,
    scheduler: str | None,
    notify: Callable[[Outcome], None],
) -> list[Outcome]:
    """The outcomes in the order of the games. `notify` hears of each as soon as it is known."""
    tasks = plan(specs, folder)
    if options.parameter is not None:
        tasks = for_each_setting(tasks, options.parameter)
    path = make_folder(folder) / table.NAME
    table.require_room(path, tasks)
    arriving = (
        local.outcomes(tasks, options, jobs)
        if scheduler is None
        else cluster.outcomes(tasks, options, jobs, scheduler)
    )
    done, failures = {}, 0
    report(f"0 of {len(tasks):,} games done")
    with closing(arriving):
        for outcome in arriving:
            done[outcome.task] = outcome
            failures += outcome.failure is not None
            notify(outcome)
            report(f"{len(done):,} of {len(tasks):,} games done, {failures:,} failed")
    outcomes = [done[task] for task in tasks]
    if failures < len(tasks):
        table.write_table(path, (outcome for outcome in outcomes if outcome.failure is None))
    return outcomes
