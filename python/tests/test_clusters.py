"""Counts on real worker processes, all of them started here and on loopback."""

import _thread
import multiprocessing
import os
import pickle
import signal
import threading
import time
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool

import dask
import networkx as nx
import pytest
from distributed import Client, LocalCluster

from cutwork import InputError, MemoryLimitError, Notice, TimeLimitError, pieces

GRAPH = pieces.Graph(nx.gnm_random_graph(500, 4000, seed=1))
SPAWN = multiprocessing.get_context("spawn")


@pytest.fixture(scope="module")
def expected():
    return pieces.count(GRAPH, range(3, 7))


@pytest.fixture(scope="module", autouse=True)
def _nothing_in_dask_goes_by_the_clock():
    """By default it gives up on a slow worker, and every two seconds drops the copies that it finds idle."""
    waits = (
        "deploy.lost-worker-timeout",
        "comm.timeouts.connect",
        "comm.timeouts.tcp",
        "scheduler.worker-ttl",
    )
    settings = dict.fromkeys(waits, "1h") | {"scheduler.active-memory-manager.start": False}
    with dask.config.set({f"distributed.{name}": value for name, value in settings.items()}):
        yield


def start_cluster(**options):
    return LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        worker_dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        **options,
    )


@pytest.fixture(scope="module")
def client():
    with start_cluster() as cluster, Client(cluster) as client:
        yield client


@pytest.fixture(params=["threads", "processes", "dask"])
def executor(request):
    if request.param == "dask":
        yield request.getfixturevalue("client")
    else:
        with ThreadPoolExecutor(2) if request.param == "threads" else ProcessPoolExecutor(2, SPAWN) as pool:
            yield pool


def test_every_executor_gives_the_exact_count(executor, expected):
    reports = []
    assert pieces.count(GRAPH, range(3, 7), executor=executor, progress=reports.append) == expected
    assert reports[-1].fraction == 1
    assert pieces.count(GRAPH, 5, modulus=1000, executor=executor) == expected[5] % 1000
    assert pieces.count(GRAPH, 601, executor=executor) == 0
    assert pieces.count(pieces.Lattice("square"), 12, method="search", executor=executor) == 505861
    assert pieces.count(pieces.grid(10, 10), 50, executor=executor) == 585946207005397038119328


@pytest.mark.filterwarnings("ignore::cutwork.Notice")
def test_a_limit_reaches_the_caller_and_frees_the_workers(executor):
    with pytest.raises(TimeLimitError):
        pieces.count(GRAPH, 30, executor=executor, time_limit=1)
    assert executor.submit(os.getpid).result() > 0
    with pytest.raises(MemoryLimitError):
        pieces.count(pieces.grid(16, 16), method="sweep", executor=executor, memory_limit=2**20)


def test_a_count_keeps_within_the_memory_of_dasks_workers():
    with start_cluster(memory_limit="200MB") as cluster, Client(cluster) as client:
        workers = client.run(os.getpid)
        with pytest.raises(MemoryLimitError, match="Dask worker"):
            pieces.count(pieces.grid(19, 19), total=True, executor=client)
        with pytest.raises(MemoryLimitError, match="Dask worker"):
            pieces.count(pieces.grid(19, 19), total=True, executor=client, memory_limit=2**40)
        assert pieces.count(pieces.grid(10, 10), 50, executor=client) == 585946207005397038119328
        assert client.run(os.getpid) == workers


def test_the_time_limit_holds_while_tasks_are_handed_out():
    class SlowToAccept:
        accepted = 0

        def submit(self, *_):
            self.accepted += 1
            time.sleep(0.01)
            return Future()

    executor = SlowToAccept()
    with pytest.raises(TimeLimitError):
        pieces.count(GRAPH, 8, executor=executor, workers=500, time_limit=1)
    assert executor.accepted <= 101


def test_a_closed_client_is_refused(client):
    with Client(client.cluster, set_as_default=False) as other:
        pass
    with pytest.raises(InputError, match="closed"):
        pieces.count(GRAPH, 3, executor=other)


def test_a_sweep_that_cannot_be_divided_says_so():
    with ThreadPoolExecutor(2) as pool, pytest.warns(Notice, match="cannot be split"):
        assert pieces.count(pieces.grid(3, 4), 5, method="sweep", executor=pool) == 116


class WeighingPool(ProcessPoolExecutor):
    """Notes the size of what it sends. If `remote`, the workers find nothing in the caller's files."""

    def __init__(self, remote):
        super().__init__(1, SPAWN)  # Of several, the quickest could take what was meant for another.
        self.remote, self.sizes = remote, []

    def submit(self, function, spec_file, *arguments):
        if self.remote:
            spec_file = spec_file._replace(path=spec_file.path + ".elsewhere")
        self.sizes.append(len(pickle.dumps(arguments)))
        return super().submit(function, spec_file, *arguments)


@pytest.mark.parametrize("remote", [False, True])
def test_a_pool_is_not_sent_the_graph_with_each_task(remote, expected):
    with WeighingPool(remote) as pool:
        assert pieces.count(GRAPH, range(3, 7), executor=pool) == expected
    with_graph = sum(size > 4000 for size in pool.sizes)
    assert len(pool.sizes) >= 8
    assert with_graph == (1 if remote else 0)


def test_dask_moves_the_graph_to_a_worker_at_most_once(client, expected):
    def copies_received(dask_worker):
        return sum(
            "cutwork-spec" in key for entry in dask_worker.transfer_incoming_log for key in entry["keys"]
        )

    before = client.run(copies_received)
    assert pieces.count(GRAPH, range(3, 7), executor=client) == expected
    assert max(copies - before[worker] for worker, copies in client.run(copies_received).items()) <= 1


def kill_once_under_way(monkeypatch, process_ids):
    """A progress function that kills as the first result is added, and a list that gets its fraction."""
    monkeypatch.setattr("cutwork.pieces._cluster._SECONDS_BETWEEN_REPORTS", 0)
    killed_at = []

    def watch(progress):
        if 0 < progress.fraction < 1 and not killed_at:
            killed_at.append(progress.fraction)
            for process_id in process_ids():
                os.kill(process_id, signal.SIGKILL)

    return watch, killed_at


def test_the_count_is_exact_when_a_dask_worker_is_killed(client, monkeypatch, expected):
    victim = min(client.run(os.getpid).values())
    watch, killed_at = kill_once_under_way(monkeypatch, lambda: [victim])
    assert pieces.count(GRAPH, range(3, 7), executor=client, progress=watch) == expected
    assert killed_at


@pytest.mark.slow
def test_the_count_is_exact_when_every_dask_worker_is_killed(monkeypatch, expected):
    with start_cluster() as cluster, Client(cluster) as client:
        victims = client.run(os.getpid).values()
        watch, killed_at = kill_once_under_way(monkeypatch, lambda: victims)
        assert pieces.count(GRAPH, range(3, 7), executor=client, progress=watch) == expected
    assert killed_at


def test_a_broken_pool_leaves_a_checkpoint_to_go_on_from(tmp_path, monkeypatch, expected):
    with ProcessPoolExecutor(1, SPAWN) as pool:
        victim = pool.submit(os.getpid).result()
        watch, killed_at = kill_once_under_way(monkeypatch, lambda: [victim])
        with pytest.raises(BrokenProcessPool):
            pieces.count(GRAPH, range(3, 7), executor=pool, checkpoint=tmp_path / "kept", progress=watch)
    reports = []
    with ThreadPoolExecutor(2) as pool, pytest.warns(Notice, match="resuming"):
        resumed = pieces.count(
            GRAPH, range(3, 7), executor=pool, checkpoint=tmp_path / "kept", progress=reports.append
        )
    assert resumed == expected
    assert reports[0].fraction >= killed_at[0]


@pytest.fixture
def _ctrl_c_interrupts():
    """The tests may run as a background job, which inherits an ignored SIGINT."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    assert signal.signal(signal.SIGINT, previous) is signal.default_int_handler


@pytest.mark.usefixtures("_ctrl_c_interrupts")
def test_ctrl_c_while_waiting_for_a_task_cancels_them_all():
    class NeverFinishes:
        def submit(self, *_):
            futures.append(Future())
            if len(futures) == 2:
                threading.Timer(0.05, _thread.interrupt_main).start()
            return futures[-1]

    futures = []
    with pytest.raises(KeyboardInterrupt):
        pieces.count(GRAPH, 5, executor=NeverFinishes(), workers=2)
    assert [future.cancelled() for future in futures] == [True, True]


@pytest.mark.usefixtures("_ctrl_c_interrupts")
@pytest.mark.parametrize(("presses", "cancelled"), [(1, [True]), (2, [])])
def test_only_a_second_ctrl_c_breaks_into_an_executor(presses, cancelled):
    class Interrupted:
        def submit(self, *_):
            for _ in range(presses):
                signal.raise_signal(signal.SIGINT)
            futures.append(Future())
            return futures[-1]

    futures = []
    with pytest.raises(KeyboardInterrupt):
        pieces.count(GRAPH, 5, executor=Interrupted(), workers=2)
    assert [future.cancelled() for future in futures] == cancelled


def test_a_count_on_an_executor_can_be_asked_from_any_thread(expected):
    with ThreadPoolExecutor(2) as pool, ThreadPoolExecutor(1) as caller:
        assert caller.submit(pieces.count, GRAPH, 4, executor=pool).result() == expected[4]
