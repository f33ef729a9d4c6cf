import io
import json
import zipfile

import docx
import pytest
from pypdf import PdfWriter
from pypdf.generic import DictionaryObject, NameObject, StreamObject

import bayesdash as bd
from bayesdash.marking.handed_in import bundles

RIGHT = "P(yes) = 0.6429"


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def check(answers, questions=("P(yes)",), **options):
    return bd.check("tennis", answers, "naive-bayes", list(questions), **options)


def verdicts(marks):
    return dict(zip(marks.student, marks.verdict, strict=True))


def as_pdf(text):
    writer, stream, content = PdfWriter(), StreamObject(), io.BytesIO()
    page = writer.add_blank_page(595, 842)
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Courier"}
    font = DictionaryObject({NameObject(k): NameObject(v) for k, v in font.items()})
    fonts = DictionaryObject({NameObject("/F"): font})
    page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
    stream.set_data(f"BT /F 10 Tf 50 800 Td ({text}) Tj ET".encode())
    page.replace_contents(stream)
    writer.write(content)
    return content.getvalue()


def as_word():
    document, content = docx.Document(), io.BytesIO()
    for row, cells in zip(
        document.add_table(2, 3).rows, [("", "yes", "no"), ("prior", "0.643", "0.357")], strict=True
    ):
        for cell, text in zip(row.cells, cells, strict=True):
            cell.text = text
    document.save(content)
    return content.getvalue()


def as_notebook(source, printed):
    output = {"output_type": "execute_result", "data": {"text/plain": [printed]}}
    return json.dumps({"cells": [{"cell_type": "code", "source": [source], "outputs": [output]}]})


def test_every_kind_of_file_is_read():
    table = "<table>\n<tr>\n<th></th>\n<th>yes</th><th>no</th></tr>\n"
    table += "<tr><td>prior</td>\n<td>0.643</td><td>0.357</td></tr></table>"
    files = {
        "a.txt": RIGHT.encode("utf-16"),
        "b.log": "probabilité a priori (oui) : 0,643\r\n".encode("cp1252"),
        "c/lab.ipynb": as_notebook("prior", RIGHT),
        "d.html": table,
        "e.pdf": as_pdf(RIGHT),
        "f.docx": as_word(),
        "g.zip": zipped({"lab/out/run.txt": RIGHT}),
    }
    marks = check(zipped({f"lab 3/{name}": content for name, content in files.items()}))
    assert verdicts(marks) == dict.fromkeys("abcdefg", "correct")


def test_a_constant_in_code_is_no_answer():
    files = {
        "a.py": f"print('{RIGHT}')",
        "b.ipynb": as_notebook(RIGHT, "done"),
        "c.html": f'<pre class="r">{RIGHT}</pre><script>{RIGHT}</script>',
    }
    assert set(check(zipped(files)).verdict) == {"missing"}


def test_a_file_that_cannot_be_read_is_named_and_stops_nothing():
    deep = zipped({"2.zip": zipped({"3.zip": zipped({"out.txt": RIGHT})})})
    files = {"a/r.pdf": "no PDF", "a/out.txt": RIGHT, "b/photo.jpg": "", "c/1.zip": deep}
    marks = check(zipped(files | {"d/scan.pdf": as_pdf(""), "e/long.txt": "x" * 200_001}))
    assert verdicts(marks) == {"a": "correct", **dict.fromkeys("bcde", "missing")}
    said = "a: r.pdf, b: photo.jpg, c: 3.zip, d: scan.pdf, e: long.txt"
    assert said in str(marks.attrs["notices"])


def test_a_folder_and_the_courses_names(tmp_path):
    names = ["Al Bo_7_assignsubmission_file_out.txt", "Al Bo_8_assignsubmission_onlinetext/t.html"]
    for name in (*names, "cedi_LATE_55_901_my_out.txt", ".DS_Store"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(RIGHT)
    marks = check(tmp_path)
    assert verdicts(marks) == dict.fromkeys(["Al Bo (7)", "Al Bo (8)", "cedi"], "correct")
    assert bd.gradebook(marks)["Canvas ID"].tolist() == ["", "", "55"]


@pytest.mark.parametrize(
    ("limit", "value"), [("MOST_FILES", 2), ("MOST_MEGABYTES", 1), ("MOST_TEXT", 9)]
)
def test_past_a_limit_is_refused(monkeypatch, limit, value):
    monkeypatch.setattr(bundles, limit, value)
    with pytest.raises(bd.DataError, match="Split them"):
        check(zipped({"a.txt": RIGHT, "b.zip": zipped({"c.txt": " " * 2**21})}))


@pytest.mark.parametrize(
    ("answers", "questions", "cause"),
    [
        ({"a": RIGHT}, [], "need questions"),
        ({"a": 1}, ["k"], "dict"),
        (zipped({}), ["k"], "no submissions"),
    ],
)
def test_bad_input_names_its_cause(answers, questions, cause):
    with pytest.raises(bd.DataError, match=cause):
        check(answers, questions)


QUIZ = """Last name,First name,Email address,State,Grade/2.00,Response 1
A,x,a@x,Finished,1.00,"part 1: 9/14; part 2: 0.1111"
A,x,a@x,Finished,2.00,"part 1: 9/14; part 2: '-0.2"
B,y,b@x,Finished,2.00,"partie 1 : 9/14; partie 2 : 5/14"
A,x,a@x,Finished,0.00,-
"""


@pytest.mark.parametrize(
    ("rule", "totals"),
    [("each", [1, 1, 2, 0]), ("first", [1, 2]), ("best", [1, 2]), ("last", [1, 2])],
)
def test_a_quiz_with_cloze_cells_and_attempts_needs_no_mapping(rule, totals):
    marks = check(QUIZ.encode(), ["P(yes)", "P(no)"], attempts=rule)
    assert bd.gradebook(marks).total.tolist() == totals
    assert "not marked" not in str(marks.attrs["notices"])


def test_a_forms_score_columns_and_anonymous_addresses_are_passed_over():
    form = (
        b"ID,Email,Score,P(yes),P(yes) [Score],P(yes) [Feedback]\n1,anonymous,1 / 1,9/14,1 / 1,\n"
    )
    marks = bd.check("tennis", form, "naive-bayes")
    assert marks[["student", "question", "points"]].values.tolist() == [["1", "P(yes)", 1]]
    assert marks.attrs["notices"] == ("The class is taken to be play.",)


@pytest.mark.parametrize(
    ("files", "students"),
    [
        (["lab_1_101_ann.txt", "lab_1_102_bob.txt"], ["lab_1_101_ann", "lab_1_102_bob"]),
        (["lab/ann/o.txt", "lab/bob/o.txt", "grades.csv"], ["ann", "bob"]),
        (["all/ann_1_11_o.txt", "all/bob_2_12_o.txt", "README.txt"], ["ann", "bob"]),
        ([". K_104_assignsubmission_file/o.txt", "~ann/o.txt", ".", " "], [". K", "~ann"]),
    ],
)
def test_students_are_neither_merged_nor_lost(files, students):
    assert check(zipped(dict.fromkeys(files, RIGHT))).student.tolist() == students


def test_a_courses_zip_may_be_zipped_again():
    inner = zipped({f"{n}_{id}_assignsubmission_file/o.txt": RIGHT for id, n in enumerate("AB")})
    assert verdicts(check(zipped({"course.zip": inner}))) == {"A": "correct", "B": "correct"}


def test_a_page_with_a_picture_in_it_is_read_and_its_blocks_stay_apart():
    page = f'<img src="{"A" * 3_000_000}">{RIGHT}<p>2. Next</p><del>P(yes) = 0.5</del>'
    assert check(zipped({"a.html": page})).answer.tolist() == ["0.6429"]


def test_a_pdf_that_would_take_minutes_is_named():
    marks = check(zipped({"a.pdf": as_pdf("x" * 4_000_000), "b.txt": RIGHT}))
    assert "a: a.pdf" in " ".join(map(str, marks.attrs["notices"]))


def test_classes_that_differ_by_a_sign_are_not_guessed():
    table = b"x,class\na,B+\na,B+\nb,B-\nb,B-\n"
    marks = bd.check(table, {"s": "Prediction: B+"}, "naive-bayes", ["class(x=b)"])
    assert marks.verdict.tolist() == ["missing"]
