"""Run one function on many jobs: here, on this machine's cores, or on a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from graphweps.errors import GraphwepsError, InputError

Job = TypeVar("Job")
Done = TypeVar("Done")

_JOBS_PER_WORKER = 2
_CONNECT_SECONDS = 15


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """Takes jobs as they are needed, so that memory follows the largest job and not their number."""

    def __init__(self, count: int, cluster: Executor | None = None) -> None:
        self.count = count
        self.cluster = cluster
        self._processes: ProcessPoolExecutor | None = None

    def map(self, work: Callable[[Job], Done], jobs: Iterable[Job]) -> Iterator[tuple[Job, Done | BaseException]]:
        """Each job with its outcome or its error, in the order in which they finish."""
        if self.count == 1 and not self.cluster:
            yield from ((job, _attempt(work, job)) for job in jobs)
            return
        waiting = iter(jobs)
        running: dict[Future[Done], Job] = {}
        while True:
            for job in islice(waiting, self.count * _JOBS_PER_WORKER - len(running)):
                running[self._submit(work, job)] = job
            if not running:
                return
            finished, _ = wait(running, return_when=FIRST_COMPLETED)
            if any(isinstance(future.exception(), BrokenExecutor) for future in finished):
                yield from ((job, self._alone(work, job)) for job in running.values())
                running.clear()
            else:
                yield from ((running.pop(future), future.exception() or future.result()) for future in finished)

    def start(self) -> ProcessPoolExecutor:
        """The local processes. Forked ones need not import anything again, but only a lone thread may fork."""
        if not self._processes:
            method = "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"
            self._processes = ProcessPoolExecutor(self.count, multiprocessing.get_context(method), _follow_parent)
            self._processes.submit(int)  # The first job is what starts them.
        return self._processes

    def stop(self) -> None:
        """End the local processes, whatever they are doing."""
        if self._processes:
            for process in multiprocessing.active_children():
                process.terminate()
            self._processes.shutdown(cancel_futures=True)
            self._processes = None

    def _submit(self, work: Callable[[Job], Done], job: Job) -> Future[Done]:
        if self.cluster:
            return self.cluster.submit(work, job)
        try:
            return self.start().submit(work, job)
        except BrokenExecutor:
            self.stop()
            return self._submit(work, job)

    def _alone(self, work: Callable[[Job], Done], job: Job) -> Done | BaseException:
        """A process that dies takes all running jobs with it. Alone, only the job that killed it fails again."""
        future = self._submit(work, job)
        if isinstance(future.exception(), BrokenExecutor):
            return GraphwepsError("its process was killed, perhaps for want of memory")
        return future.exception() or future.result()


@contextmanager
def start_workers(count: int, scheduler: str | None = None) -> Iterator[Workers]:
    """`count` local processes, or the workers of the Dask scheduler at an address."""
    if scheduler is None:
        workers = Workers(count)
        try:
            if count > 1:
                workers.start()
            yield workers
        finally:
            workers.stop()
        return
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError("--scheduler needs the dask extra: pip install distributed") from error
    try:
        client = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"{scheduler}: no Dask scheduler answers there ({error})") from error
    with client:
        yield Workers(max(1, sum(client.nthreads().values())), client.get_executor(pure=False))


def _attempt(work: Callable[[Job], Done], job: Job) -> Done | BaseException:
    try:
        return work(job)
    except Exception as error:
        return error


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent process, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=exit_with_parent, daemon=True).start()
