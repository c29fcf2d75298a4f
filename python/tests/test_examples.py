import doctest
import subprocess
import sys
from pathlib import Path

import pytest

import cutwork


def output_of(script, *arguments):
    return subprocess.run(
        [sys.executable, script, *arguments], check=True, capture_output=True, text=True
    ).stdout


def test_the_rlcard_agent_beats_the_rule_agent(checkout):
    *_, won, _, games, _ = output_of(checkout / "examples/rlcard_agent.py", "80").split()
    assert int(won) > 0.6 * int(games)


def test_the_networkx_example_runs(checkout):
    lines = output_of(checkout / "examples/networkx_pieces.py").splitlines()
    assert "   Medici Pazzi Salviati" in lines


@pytest.mark.skipif(sys.version_info < (3, 11), reason="GerryChain needs Python 3.11")
def test_reversible_recom_comes_near_the_exact_distribution(checkout, tmp_path):
    lines = output_of(checkout / "examples/recom_check.py", tmp_path / "recom.svg", "8000").splitlines()
    exact, reversible, _ = ([float(share) for share in line.split()[:4]] for line in lines)
    assert exact == [0.391, 0.343, 0.147, 0.119]
    assert reversible == pytest.approx(exact, abs=0.1)
    assert "<svg" in (tmp_path / "recom.svg").read_text(encoding="utf-8")


def pages_with_python():
    root = Path(__file__).parents[2]
    pages = [root / "README.md", *sorted(root.glob("docs/**/*.md"))]
    return [str(page.relative_to(root)) for page in pages if "\n>>> " in page.read_text(encoding="utf-8")]


@pytest.mark.parametrize("page", pages_with_python())
def test_the_manuals_examples_hold(checkout, page, tmp_path, monkeypatch):
    """Any page's `pycon` blocks run in turn, in a scratch folder that looks like the repository.

    tests/cli/documents.cpp does the same for `console` blocks.
    """
    for name in ("examples", "games"):
        (tmp_path / name).symlink_to(checkout / name)
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(checkout / page), module_relative=False, encoding="utf-8")
    assert failed == 0 < tried


@pytest.mark.parametrize("module", [cutwork, cutwork.hands, cutwork.partitions, cutwork.pieces])
def test_the_docstrings_examples_hold(module):
    failed, tried = doctest.testmod(module)
    assert failed == 0 < tried
