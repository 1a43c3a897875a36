"""Run one function on many jobs: here, on this machine's cores, or on a Dask cluster."""

import ctypes
import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, suppress
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from graphweps.errors import GraphwepsError, InputError, warn

if TYPE_CHECKING:
    from distributed import Client

Job = TypeVar("Job")
Done = TypeVar("Done")

_JOBS_PER_WORKER = 2
_CONNECT_SECONDS = 15
_WORKER_SECONDS = 30
_POLL_SECONDS = 1
_RESUME = "The finished names are kept, and the same command resumes with the others."


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def can_fork() -> bool:
    """Forked processes need not import anything again, but only a lone thread may fork."""
    return sys.platform == "linux" and threading.active_count() == 1


def release_memory() -> None:
    """Hand freed memory back to the system. glibc would keep all that the largest job ever took."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


class Cluster:
    """A Dask cluster, watched so that a lost scheduler or a lack of workers never ends in a traceback or in silence."""

    def __init__(self, client: "Client", address: str) -> None:
        self._client, self._address = client, address
        self._executor: Executor = client.get_executor(pure=False)

    def submit(self, work: Callable[[Job], Done], job: Job) -> Future[Done]:
        try:
            return self._executor.submit(work, job)
        except Exception:
            self.wait_for_workers()
            raise

    def wait_for_workers(self) -> int:
        """How many jobs the cluster can run at once. Raises `GraphwepsError` if it is lost or has no workers."""
        start = time.monotonic()
        while not (threads := self._threads()):
            if time.monotonic() - start > _WORKER_SECONDS:
                raise GraphwepsError(f"{self._address}: the Dask scheduler has no workers. {_RESUME}")
            if time.monotonic() - start < _POLL_SECONDS:
                warn(f"{self._address}: the Dask scheduler has no workers. Waiting {_WORKER_SECONDS} seconds for one.")
            time.sleep(_POLL_SECONDS)
        return threads

    def _threads(self) -> int:
        lost = GraphwepsError(f"{self._address}: the connection to the Dask scheduler was lost. {_RESUME}")
        if self._client.status != "running":
            raise lost
        try:
            return sum(self._client.nthreads().values())
        except Exception as error:  # Dask has no common base for the errors of a client that is closing.
            raise lost from error


class Workers:
    """Takes jobs as they are needed, so that memory follows the largest job and not their number."""

    def __init__(self, count: int, cluster: Cluster | None = None) -> None:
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
            finished, _ = wait(running, _POLL_SECONDS if self.cluster else None, FIRST_COMPLETED)
            if self.cluster and not (finished and all(map(_succeeded, finished))):
                for future in filter(_succeeded, finished):
                    yield running.pop(future), future.result()
                self.cluster.wait_for_workers()
                finished &= running.keys()
            if any(isinstance(_outcome(future), BrokenExecutor) for future in finished):
                yield from ((job, self._alone(work, job)) for job in running.values())
                running.clear()
            else:
                yield from ((running.pop(future), _outcome(future)) for future in finished)

    def start(self) -> ProcessPoolExecutor:
        """The local processes."""
        if not self._processes:
            context = multiprocessing.get_context("fork" if can_fork() else "spawn")
            self._processes = ProcessPoolExecutor(self.count, context, _follow_parent)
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
        return _outcome(future)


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
    with _without_dask_logs():
        try:
            client = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"{scheduler}: no Dask scheduler answers there ({error})") from error
        try:
            cluster = Cluster(client, scheduler)
            yield Workers(cluster.wait_for_workers(), cluster)
        finally:
            with suppress(OSError):
                client.close(timeout=_CONNECT_SECONDS)


@contextmanager
def _without_dask_logs() -> Iterator[None]:
    """Dask logs a traceback for each attempt to reach a scheduler that has gone. `Cluster` says it in a line."""
    levels = {logger: logger.level for logger in map(logging.getLogger, ("distributed", "distributed.client"))}
    for logger in levels:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)


def _succeeded(future: Future[Done]) -> bool:
    return not future.cancelled() and not future.exception()


def _outcome(future: Future[Done]) -> Done | BaseException:
    return GraphwepsError("its job was cancelled") if future.cancelled() else future.exception() or future.result()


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
