import json
import os
import signal
import socket
import subprocess
import sys
from functools import partial
from pathlib import Path

import pandas as pd
import pytest

from bayesdash.cli import main
from bayesdash.reading.examples import ROOT

SHEET = str(ROOT / "data" / "tennis-answers.csv")


@pytest.fixture
def run(capsys):
    def as_json(*arguments):
        assert main([*map(str, arguments), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return as_json


def test_describe(run, tmp_path):
    (tmp_path / "t.csv").write_text("a;b;c\n1,5;1;x\n;2;y\n")
    found = run("describe", tmp_path / "t.csv", "--kinds", "b=nominal", "--target", "c")
    assert [(c["kind"], c["missing"]) for c in found["columns"]] == [
        ("numeric", 1),
        ("nominal", 0),
        ("nominal", 0),
    ]


def test_pca(run, tmp_path):
    found = run("pca", "iris", "--alpha", "0.95", "--scores", tmp_path / "z.csv")
    assert found["eigenvalues"][0]["eigenvalue"] == pytest.approx(4.228242)
    assert pd.read_csv(tmp_path / "z.csv").shape == (150, found["k"]) == (150, 2)


def test_diagnose_gives_null_for_no_verdict(run):
    assert run("diagnose", "tennis-numeric")["verdicts"][0]["unimodal"] is None


def test_predict(run, tmp_path):
    found = run("predict", "restaurant", "--row", "row 1", "--explain")
    assert found["predictions"][0]["P(Yes)"] == pytest.approx(0.936768, abs=1e-6)
    assert "(4+1)/(6+3)" in found["explanation"]
    (tmp_path / "t.csv").write_text("windy,outlook,play\ntrue,overcast,no\nfalse,overcast,yes\n")
    assert run("predict", "tennis", "--rows", tmp_path / "t.csv")["errors"] == 1


def test_cv_and_compare(run):
    assert run("cv", "iris", "--model", "lda", "--folds", "loo")["error"] == pytest.approx(3 / 150)
    assert run("compare", "iris", "--folds", "5")["models"][0]["model"] in ("lda", "qda")


def test_check_writes_the_gradebook_and_the_feedback(run, tmp_path):
    book, page = tmp_path / "g.csv", tmp_path / "f.html"
    run(
        "check",
        "tennis",
        "--answers",
        SHEET,
        "--points",
        "P(yes)=5",
        "--gradebook",
        book,
        "--feedback",
        page,
    )
    assert pd.read_csv(book).total[0] == 10
    assert "Laplace left out" in page.read_text("utf-8")


def test_check_takes_a_saved_assignment(run, tmp_path):
    (tmp_path / "a.csv").write_text("student,P(temperature=71|yes)\na,0.0614\nb,0.0647\n")
    saved = Path(__file__).parent / "marking" / "assignment-version-1.json"
    marks = run("check", saved, "--answers", tmp_path / "a.csv")["marks"]
    assert [mark["points"] for mark in marks] == [2, 1.5, 0, 0]  # nobody gave the gain


def test_check_opens_and_closes_conventions(run):
    def points(*options):
        marks = run("check", "tennis", "--answers", SHEET, *options)["marks"]
        return [sum(m["points"] for m in marks if m["student"] == name) for name in ("s04", "s10")]

    assert points() == [4.5, 6]
    assert points("--close", "prior", "--carried-credit", "0") == [4, 4]


def test_check_predictions(run, tmp_path):
    (tmp_path / "p.txt").write_text("yes\n" * 14)
    assert run("check", "tennis", "--predictions", tmp_path / "p.txt")["differences"][0]["row"] == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["describe", "nowhere.csv"], "nowhere.csv"),
        (["pca", "tennis"], "numeric column"),
        (["cv", "tennis", "--folds", "15"], "14 rows"),
        (["cv", "tennis", "--laplace", "much"], "much"),
        (["predict", "tennis", "--explain"], "one row"),
        (["check", "tennis"], "--answers"),
        (["check", "tennis", "--answers", SHEET, "--gradebook", SHEET], "one of the inputs"),
        (["pca", "iris", "--scores", str(ROOT / "data" / "iris.csv")], "one of the inputs"),
        (["check", "tennis", "--gradebook", "out", "--feedback", "./out"], "Two outputs"),
        (["--port", "70000"], "--port must be"),
        (["--port", "0"], "--port must be"),
    ],
)
def test_a_fault_is_one_message_and_status_2(capsys, arguments, cause):
    assert main(arguments) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


def test_results_and_notices_go_apart_and_nothing_heavy_is_imported():
    script = (
        "import sys; from bayesdash.cli import main; main(['cv', 'tennis']);"
        "assert not {'streamlit', 'plotly', 'scipy'} & set(sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True
    )
    assert "error: " in done.stdout
    assert "class is taken" in done.stderr
    assert "class is taken" not in done.stdout


def test_no_output_is_written_unless_all_are(tmp_path, capsys):
    book = tmp_path / "g.csv"
    book.write_text("last week's")
    outputs = ["--gradebook", str(book), "--feedback", str(tmp_path / "nowhere" / "f.html")]
    assert main(["check", "tennis", "--answers", SHEET, *outputs]) == 2
    assert "f.html" in capsys.readouterr().err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [
        ("g.csv", "last week's")
    ]


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_an_input_under_another_name_is_not_overwritten(tmp_path, link):
    table = tmp_path / "t.csv"
    table.write_text("a,b\n1.5,2.5\n3.5,1.5\n4.5,4.5\n")
    link(table, tmp_path / "other.csv")
    assert main(["pca", str(table), "--scores", str(tmp_path / "other.csv")]) == 2
    assert table.read_text().startswith("a,b")


def test_a_port_in_use_is_one_message(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["--port", str(taken.getsockname()[1])]) == 2
    assert "Choose another" in capsys.readouterr().err


@pytest.mark.parametrize("moment", ["numpy", "bayesdash.cli.running"])
def test_ctrl_c_gives_no_traceback(moment):
    """While the libraries load, and while the command waits for its input."""
    command = [sys.executable, "-X", "importtime", "-m", "bayesdash", "describe", "/dev/stdin"]
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job ignores it
    with subprocess.Popen(command, cwd=ROOT, preexec_fn=heed, **pipes) as process:
        next(line for line in process.stderr if line.split("|")[-1].strip() == moment)
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
        assert process.wait() in (130, -signal.SIGINT)
