"""Progress, limits, Ctrl-C, checkpoints and shards."""

import gc
import io
import signal
import subprocess
import sys
import warnings
import weakref
from datetime import timedelta

import networkx as nx
import pytest
from tqdm import tqdm

from cutwork import InputError, MemoryLimitError, Notice, TimeLimitError, WriteError, pieces

pytestmark = pytest.mark.filterwarnings("ignore::cutwork.Notice")

WIDE = pieces.Graph(nx.gnm_random_graph(300, 3000, seed=1))
ENDLESS = 30  # No machine will count the pieces of WIDE that have this size.


class Enough(Exception):
    pass


def run_python(script):
    """The timeout only ends a script that hangs, before the test run's own would leave it behind."""
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=800)


def test_a_long_count_reports_its_progress():
    reports = []

    def watch(progress):
        reports.append(progress)
        if len(reports) == 3:
            raise Enough

    with pytest.raises(Enough):
        pieces.count(WIDE, ENDLESS, progress=watch)
    assert all(0 <= report.fraction < 1 for report in reports)
    assert reports == sorted(reports)


@pytest.mark.parametrize("total", [None, 1, 1000])
def test_a_tqdm_bar_ends_full(total):
    with tqdm(total=total, file=io.StringIO()) as bar:
        pieces.count(pieces.grid(3, 4), 5, progress=bar)
    assert bar.n == bar.total == (total or 100)


@pytest.mark.parametrize(
    "call",
    [
        "pieces.count(wide, 14)",
        "pieces.count(pieces.grid(15, 15), method='sweep')",
        "pieces.sample(wide, 12, n=10**7)",
        "collections.deque(pieces.iterate(wide, 12), 0)",
        "collections.deque(pieces.iterate_blocks(wide, 12), 0)",
        "pieces.count(wide, 14, executor=threads)",
        "pieces.count(wide, 14, executor=processes)",
        "hands.Game('guandan', 2).fewest_batch(np.tile(np.uint8([0, 1, 1]), (10**6, 18)), threads=1)",
    ],
)
def test_ctrl_c_ends_a_long_call_and_all_its_workers(call):
    """The signal comes from a second thread, which also shows that the GIL is free. The call is repeated
    until then, so it does not matter how long one takes."""
    script = f"""
import collections, concurrent.futures, os, signal, threading
import numpy as np
from cutwork import hands, pieces
signal.signal(signal.SIGINT, signal.default_int_handler)
wide = pieces.Graph(np.random.default_rng(1).integers(300, size=(3000, 2)))
threads, processes = concurrent.futures.ThreadPoolExecutor(2), concurrent.futures.ProcessPoolExecutor(2)
# Python can lose a KeyboardInterrupt while it imports or forks, so both are done before the signal can come.
pieces.count(wide, 3, executor=processes, method="search")
threading.Timer(0.4, os.kill, [os.getpid(), signal.SIGINT]).start()
while True:
    {call}
"""
    ended = run_python(script)
    assert ended.returncode == -signal.SIGINT, ended.stderr
    assert ended.stderr.endswith("KeyboardInterrupt\n")


@pytest.mark.parametrize(
    ("pool", "worker"),
    [
        ("ThreadPoolExecutor", "threading.Thread"),
        ("ProcessPoolExecutor", "multiprocessing.process.BaseProcess"),
    ],
)
def test_python_exits_after_ctrl_c_just_as_a_pool_has_started_a_worker(pool, worker):
    script = f"""
import concurrent.futures, multiprocessing, signal, threading
from cutwork import pieces
signal.signal(signal.SIGINT, signal.default_int_handler)
start = {worker}.start
def start_and_interrupt(self):
    {worker}.start = start
    start(self)
    signal.raise_signal(signal.SIGINT)
{worker}.start = start_and_interrupt
pool = concurrent.futures.{pool}(2)
pieces.count(pieces.grid(5, 5), 4, executor=pool, method="search")
"""
    ended = run_python(script)
    assert ended.returncode == -signal.SIGINT, ended.stderr


def test_ctrl_c_still_reaches_a_worker_that_a_count_has_forked():
    script = """
import concurrent.futures, multiprocessing, signal
from cutwork import pieces
signal.signal(signal.SIGINT, signal.default_int_handler)
with concurrent.futures.ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
    pieces.count(pieces.grid(5, 5), 4, executor=pool, method="search")
    print(repr(pool.submit(signal.raise_signal, signal.SIGINT).exception()))
"""
    assert run_python(script).stdout == "KeyboardInterrupt()\n"


@pytest.mark.parametrize(
    "call",
    [
        "game.moves('33344456BR')",
        "pieces.count(pieces.grid(14, 14), progress=repr)",
        "next(pieces.iterate_blocks(pieces.grid(9, 9), 9))",
    ],
)
def test_python_exits_cleanly_while_a_daemon_thread_is_in_a_call(call):
    script = f"""
import threading, time
from cutwork import hands, pieces
game = hands.Game("doudizhu")
def work():
    while True:
        {call}
class Lingering:
    def __del__(self, sleep=time.sleep):
        sleep(0.3)
time.lingering = Lingering()  # Draws out the exit, so that the thread asks for the GIL during it.
threading.Thread(target=work, daemon=True).start()
time.sleep(0.2)
"""
    ended = run_python(script)
    assert (ended.returncode, ended.stderr) == (0, "")


def test_an_iterator_whose_progress_refers_to_it_is_collected():
    class Watcher:
        def __call__(self, progress):
            pass

    watcher = Watcher()
    watcher.pieces = pieces.iterate(pieces.grid(3, 4), 3, progress=watcher)
    assert next(watcher.pieces)
    reference = weakref.ref(watcher)
    del watcher
    gc.collect()
    assert reference() is None


def test_limits_raise_their_own_errors(tmp_path):
    with pytest.raises(TimeLimitError, match="time limit of 50 ms"):
        pieces.count(WIDE, ENDLESS, time_limit=timedelta(milliseconds=50))
    with pytest.raises(MemoryLimitError, match="would need"):
        pieces.count(pieces.grid(16, 16), method="sweep", memory_limit=2**20)
    with pytest.raises(WriteError):
        pieces.count(WIDE, 3, checkpoint=tmp_path / "no folder" / "file")


@pytest.mark.parametrize("limit", [-1, float("nan"), "10m"])
def test_a_time_limit_is_seconds(limit):
    with pytest.raises(InputError, match="time_limit must be seconds"):
        pieces.count(WIDE, 3, time_limit=limit)


def test_a_count_that_would_take_years_says_so_first():
    warnings.simplefilter("error", Notice)
    with pytest.raises(Notice, match="years"):
        pieces.count(WIDE, ENDLESS)


EVER_LONGER = {
    "sweep": [(10 << step, 50 << step) for step in range(10)],
    "search": [(10 + step, 14 + step) for step in range(10)],
}


@pytest.mark.parametrize("method", EVER_LONGER)
def test_the_command_finishes_a_count_that_python_began(command, tmp_path, method):
    """No count is sure to last until its first report, so longer ones are asked until one does."""

    def stop_once_begun(progress):
        if 0 < progress.fraction < 1:
            raise Enough

    for columns, size in EVER_LONGER[method]:
        sheet, file = pieces.grid(10, columns), tmp_path / f"{size}.ckpt"
        try:
            pieces.count(sheet, size, method=method, checkpoint=file, progress=stop_once_begun, threads=1)
        except Enough:
            break
    else:
        pytest.fail("no count could be stopped")
    resumed = command("pieces", "count", "--grid", f"10x{columns}", "-k", size, "--checkpoint", file)
    assert "resuming" in resumed.stderr
    assert int(resumed.stdout) == pieces.count(sheet, size)
    with pytest.raises(InputError, match="another problem"):
        pieces.count(sheet, size - 1, checkpoint=file)


def test_shards_merge_here_and_in_the_command(command, tmp_path):
    files = [tmp_path / f"{part}.shard" for part in (1, 2, 3)]
    for part, file in enumerate(files, 1):
        pieces.count_shard(WIDE, range(3, 6), shard=(part, 3), output=file)
    expected = pieces.count(WIDE, range(3, 6))
    assert pieces.merge(tmp_path.glob("*.shard")) == expected
    assert command("pieces", "merge", *files).stdout == "".join(f"{k}\t{n}\n" for k, n in expected.items())
    with pytest.raises(InputError, match="missing"):
        pieces.merge(files[:2])


def test_a_shard_is_not_written_over_its_graph(tmp_path):
    file = tmp_path / "edges"
    file.write_text("1 2\n")
    with pytest.raises(InputError, match="would be overwritten"):
        pieces.count_shard(str(file), 2, shard=(1, 1), output=file)
    assert file.read_text() == "1 2\n"
