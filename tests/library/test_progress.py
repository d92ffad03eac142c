"""Progress reaches a terminal and JupyterLab, and nothing that compares outputs."""

import io
import subprocess
import sys

import nbformat
import pytest
from jupyter_client.manager import run_kernel
from nbclient import NotebookClient

# With no quiet period, every fit counts as a long one.
LONG_FIT = """
import logreg, logreg.progress
logreg.progress.QUIET_SECONDS = 0
model = logreg.LogisticRegression().fit([[1], [2], [3], [4]], [0, 1, 0, 1])
"""


@pytest.mark.parametrize("terminal", [True, False])
@pytest.mark.parametrize("long", [True, False])
def test_only_a_long_fit_in_a_terminal_writes(terminal, long, monkeypatch):
    import logreg

    screen = io.StringIO()
    screen.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr("logreg.progress.QUIET_SECONDS", 0 if long else 3600)
    logreg.LogisticRegression().fit([[1], [2], [3], [4]], [0, 1, 0, 1])
    if terminal and long:
        assert "step 1, loss 0.693" in screen.getvalue()
        assert screen.getvalue().endswith(" \r")
    else:
        assert screen.getvalue() == ""


def test_a_long_path_says_which_strength_it_has_reached(monkeypatch):
    import logreg

    screen = io.StringIO()
    screen.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr("logreg.progress.QUIET_SECONDS", 0)
    monkeypatch.setattr("logreg.progress.SECONDS_BETWEEN_UPDATES", 0)
    logreg.penalty_path([[1], [2], [3], [4]], [0, 1, 0, 1], l2=[1, 2, 3])
    assert all(f"strength {k} of 3" in screen.getvalue() for k in (1, 2, 3))


def test_a_person_in_jupyter_sees_a_line_that_is_then_removed():
    messages = []
    with run_kernel() as client:
        client.execute_interactive(
            LONG_FIT, allow_stdin=True, output_hook=messages.append
        )
    shown = [m["content"]["data"] for m in messages if "display" in m["msg_type"]]
    assert "step 1, loss 0.693" in shown[1]["text/plain"]
    assert shown[-1] == {}


def test_nbclient_and_nbval_see_nothing(tmp_path):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(LONG_FIT)])
    NotebookClient(notebook, kernel_name="python3").execute()
    assert notebook.cells[0].outputs == []
    nbformat.write(notebook, tmp_path / "long.ipynb")
    command = [sys.executable, "-m", "pytest", "--nbval", "long.ipynb"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "1 passed" in run.stdout
