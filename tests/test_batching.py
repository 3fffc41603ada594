"""Many problems at once: the same results, lazily, from threads and from other processes."""

import itertools
import os
import pickle
import random
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from neurosym import NeurosymError, Solver
from neurosym.datasets.reader import read_problems
from neurosym.parsers.neural.model_folder import SHIPPED, ModelFolder
from neurosym.parsers.neural.network import shared_network
from neurosym.parsers.neural.parser import read_passages
from neurosym.solvers.batching import BATCH_SIZE, map_batches

APPLES = "Tom had 12 apples and ate 3. How many are left?"
READABLE = [
    APPLES,
    "What is 6 times 7?",
    "A tray holds 6 buns. How many buns are on 7 trays?",
    "The sum of two numbers is 32 and their difference is 12. What is the smaller number?",
    "Yuna has 8 marbles and Jimin has 13 marbles. Who has more?",
    "Ana had some figs and ate 3. How many are left?",
    "It was a calm day. " * 12 + "A pen costs $2.50. How much do 3 pens cost?",
    "The bus was late. " * 14 + "It had 22 riders, and 8 got off. How many stayed on?",
    "The shop was shut. " * 30 + APPLES,
]
TEXTS = [*READABLE, "", "Tom had 12 apples."]


@pytest.fixture(scope="module")
def solver():
    return Solver()


def results(solutions):
    return [(s.to_dict(), [other.to_dict() for other in s.alternatives]) for s in solutions]


def test_a_batch_changes_no_bit_of_any_probability():
    network = shared_network(ModelFolder())
    alone = [read_passages(network, [text])[0].programs for text in READABLE]
    assert all(alone)
    assert [passage.programs for passage in read_passages(network, READABLE)] == alone


def test_long_texts_are_searched_a_few_at_a_time(monkeypatch):
    network, sizes = shared_network(ModelFolder()), set()
    text = "It was a calm day. " * 86 + APPLES
    [alone] = read_passages(network, [text])
    decode = network.decode
    monkeypatch.setattr(network, "decode", lambda *args: sizes.add(len(args[0])) or decode(*args))
    assert [p.programs for p in read_passages(network, [text] * 3)] == [alone.programs] * 3
    assert sizes == {1, 2}


def test_any_company_gives_the_same_results(solver):
    alone = dict(zip(TEXTS, results(map(solver.solve, TEXTS)), strict=True))
    texts = random.Random(0).choices(TEXTS, k=2 * BATCH_SIZE + 3)
    assert results(solver.solve_many(texts)) == [alone[text] for text in texts]


@pytest.mark.slow
def test_a_whole_dev_set_is_the_same_in_batches(solver, data_dir):
    texts = [problem.question for problem in read_problems(data_dir / "svamp" / "dev.json")]
    assert results(solver.solve_many(texts)) == results(map(solver.solve, texts))


@pytest.mark.slow
def test_threads_share_a_solver_from_its_first_use(solver):
    with ThreadPoolExecutor(4) as pool:
        assert results(pool.map(Solver().solve, TEXTS * 2)) == results(map(solver.solve, TEXTS)) * 2


@pytest.mark.slow
def test_a_pickled_solver_keeps_its_settings_in_another_process():
    solver = Solver(threshold=1)
    solver.solve(APPLES)
    sent = pickle.dumps(solver)
    worker = "import pickle, sys; s = pickle.load(sys.stdin.buffer).solve(sys.argv[1]); "
    worker += "sys.stdout.buffer.write(pickle.dumps(s))"
    done = subprocess.run([sys.executable, "-c", worker, APPLES], input=sent, capture_output=True)
    solution = pickle.loads(done.stdout)  # noqa: S301
    assert len(sent) < 1000
    assert (solution.answer, solution.status) == (9, "uncertain")
    assert solution.explain() == solver.solve(APPLES).explain()


@pytest.mark.slow
def test_a_process_loads_a_model_once_until_its_files_change(tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "model")
    first = shared_network(ModelFolder(folder))
    assert shared_network(ModelFolder(folder)) is first
    os.utime(folder / "decoder.onnx", (0, 0))
    assert shared_network(ModelFolder(folder)) is not first


def test_an_endless_stream_is_read_only_a_little_ahead(solver):
    numbers = itertools.count(12)
    texts = (f"Tom had {n} apples and ate 3. How many are left?" for n in numbers)
    solutions = solver.solve_many(texts, threads=1)
    assert next(numbers) == 12
    assert [solution.answer for solution in itertools.islice(solutions, 3)] == [10, 11, 12]
    assert next(numbers) == 13 + 3 * BATCH_SIZE
    solutions.close()


def test_stopping_early_drops_the_waiting_work_and_ends_the_threads():
    started, workers, go_on = [], set(), threading.Event()

    def work(batch):
        started.append(batch[0])
        workers.add(threading.current_thread())
        if batch[0]:
            go_on.wait()
        return batch

    stream = map_batches(work, itertools.count(), threads=1)
    assert next(stream) == 0
    stream.close()
    go_on.set()
    [worker] = workers
    worker.join()
    assert started in ([0], [0, BATCH_SIZE])


@pytest.mark.parametrize("count", [0, 1, BATCH_SIZE, 7 * BATCH_SIZE + 1])
def test_order_is_kept(count):
    assert list(map_batches(list, range(count), threads=3)) == list(range(count))


def test_results_before_a_bad_item_are_not_lost(solver):
    solutions = solver.solve_many([APPLES, None, APPLES])
    assert next(solutions).answer == 9
    with pytest.raises(NeurosymError, match="must be a str"):
        next(solutions)


def test_a_problem_that_fails_costs_only_its_own_result(solver, monkeypatch):
    def failing(network, texts):
        if any("buns" in text for text in texts):
            raise IndexError("no such word")
        return read_passages(network, texts)

    monkeypatch.setattr("neurosym.solvers.reader.read_passages", failing)
    before, failed, after = solver.solve_many([APPLES, READABLE[2], APPLES])
    assert (before.answer, failed.status, after.answer) == (9, "error", 9)
    assert "IndexError: no such word" in failed.reason


def test_threads_must_be_positive(solver):
    with pytest.raises(NeurosymError, match="above 0"):
        solver.solve_many([APPLES], threads=0)
