import io

import pandas as pd
import pytest

import bayesdash as bd
from bayesdash.views.feedback import feedback_page


def check(text, **options):
    return bd.check("tennis", text.encode(), "naive-bayes", **options)


def notices(marks):
    return " ".join(map(str, marks.attrs["notices"]))


@pytest.mark.parametrize(
    "text",
    [
        "student,question,answer\n007,P(outlook=overcast|no),0.1250\n008,P(outlook=overcast|no),0\n",
        "Étudiant;Question;Réponse\n007;P(outlook=overcast|no);0.1250\n008;P(outlook=overcast|no);0",
        "student,P(outlook=overcast|no)\n007,0.1250\n008,0\n",
        "Lab 2\n\nTime\tName\tP(outlook=overcast|no)\n9:00\t007\t0.1250\n9:05\t008\t0\n",
    ],
)
def test_long_and_wide_sheets_keep_cells_as_typed(text):
    marks = check(text)
    assert marks[["student", "answer", "expected", "verdict"]].values.tolist() == [
        ["007", "0.1250", 0.125, "correct"],
        ["008", "0", 0.125, "mistake"],
    ]


def test_a_workbook():
    book = io.BytesIO()
    pd.DataFrame({"student": ["007", "008"], "P(yes)": [0.643, "9/14"]}).to_excel(book, index=False)
    marks = bd.check("tennis", book.getvalue(), "naive-bayes")
    assert marks.student.tolist() == ["007", "008"]
    assert set(marks.verdict) == {"correct"}


def test_a_form_export_is_mapped():
    text = "Weekday,First,Last,What is the prior of yes?\nmonday,a,b,9/14\n"
    with pytest.raises(bd.DataError, match="map the columns"):
        check(text)
    marks = check(
        text, columns={"First": "student", "Last": "student", "What is the prior of yes?": "P(yes)"}
    )
    assert marks[["student", "question", "verdict"]].values.tolist() == [
        ["a b", "P(yes)", "correct"]
    ]
    assert "Weekday" in notices(marks)


def test_faults_are_named_and_stop_nothing():
    marks = check("student,P(yes),median(x)\ns1,9/14,1\ns1,0.5000,1\ns2,dunno,1\n")
    assert all(name in notices(marks) for name in ("median(x)", "more than once", "s2: P(yes)"))
    book = bd.gradebook(marks)
    assert book[["student", "total", "out_of"]].values.tolist() == [
        ["s1", 1, 1],
        ["s1 (2)", 0, 1],
        ["s2", 0, 1],
    ]


def test_a_title_cut_at_its_commas_is_refused():
    with pytest.raises(bd.DataError, match="quotation marks"):
        check("student,P(yes|outlook=sunny,windy=true),P(yes)\ns1,0.3,0.643\ns2,0.3,0.643\n")


def test_points_and_credit():
    text = "student,P(yes),P(overcast|no)\na,9/14,1/8\nb,10/16,0.1\nc,,0\n"
    book = bd.gradebook(check(text, points={"p( yes )": 4}, convention_credit=0.75))
    assert book.total.tolist() == [5, 3.5, 0]
    assert "Laplace left out" in book.feedback[2]
    with pytest.raises(bd.DataError, match="convention_credit"):
        check(text, convention_credit=2)


def test_spellings_of_a_question_share_a_column_and_its_points():
    text = "student,question,answer\na,P(yes),9/14\n,P(no),5/14\nb,Q1. p( Yes ),9/14\n"
    book = bd.gradebook(check(text, points={"P(yes)": 3}))
    assert book.loc[:, :"out_of"].values.tolist() == [["a", 3, 1, 4, 4], ["b", 3, 0, 3, 4]]


@pytest.mark.parametrize(
    ("titles", "cells", "student"),
    [
        ("Nom;Prénom", "x;y", "x y"),
        ("How many students worked with you?;Email Address", "1;a@b", "a@b"),
        ("ID;Name", "7;", "7"),
    ],
)
def test_the_student_column(titles, cells, student):
    assert check(f"{titles};P(yes)\n{cells};0,643\n").student[0] == student


def test_a_question_that_the_sheet_lacks_stays_in_the_total():
    marks = check("student,Pr(yes)\na,9/14\n", points={"P(yes)": 2, "gain(outlook)": 3})
    assert bd.gradebook(marks)[["total", "out_of"]].values.tolist() == [[2, 5]]
    assert "does not answer: gain(outlook). They stay" in notices(marks)


def test_no_answer_overwrites_another_and_a_missing_one_is_blank():
    marks = check("student,question,answer\na,P(yes),9/14\na,p(yes),0.1111\nb,P(yes),9/14\n")
    assert bd.gradebook(marks)[["total", "out_of"]].values.tolist() == [[1, 2], [1, 2]]
    assert feedback_page(marks).count("Total: 1 of 2") == 2


@pytest.mark.parametrize(
    "text",
    [
        "Name,Email,P(yes),P(no)\nA B,1@u,9/14,5/14\nA B,2@u,9/14,\nC,3@u,9/14,5/14\n",
        "id,Name,Email,question,answer\n1,A B,1@u,P(yes),9/14\n2,,,P(no),5/14\n"
        "3,A B,2@u,P(yes),9/14\n4,C,3@u,P(yes),9/14\n5,C,3@U,P(no),5/14\n",
    ],
)
def test_namesakes_are_told_apart_by_their_other_identifiers(text):
    marks = check(text)
    assert bd.gradebook(marks)[["student", "total"]].values.tolist() == [
        ["A B (1@u)", 2],
        ["A B (2@u)", 1],
        ["C", 2],
    ]
    assert marks.identifiers[0].items() >= {"Name": "A B", "Email": "1@u"}.items()
    assert "more than once" not in notices(marks)


@pytest.mark.parametrize(
    ("rows", "students"),
    [
        ("ID,Email,Name|1,a@u,Ann|2,b@u,Bo|4,a@u,Ann", ["Ann", "Bo", "Ann (2)"]),
        ("ID,Name|1,Ann|2,Ann", ["Ann", "Ann (2)"]),
        ("ID,Name|41,Ann|17,Ann", ["Ann (41)", "Ann (17)"]),
        ("Name,ID number|Ann,A17|ann,a17|Ann,B52", ["Ann (A17)", "Ann (A17) (2)", "Ann (B52)"]),
        ("Name,Email,ID number|Ann,anonymous,7|Ann,anonymous,8", ["Ann (7)", "Ann (8)"]),
    ],
)
def test_a_second_submission_is_no_namesake(rows, students):
    titles, *lines = rows.split("|")
    marks = check("\n".join([f"{titles},P(yes)", *(f"{line},9/14" for line in lines)]))
    assert marks.student.tolist() == students


def test_marks_depend_on_no_order_of_students_or_questions():
    day = "sunny,cool,high,true"
    rows = [
        *[("a", f"score(yes|{day})", "0.005291"), ("a", f"score(no|{day})", "0.020571")],
        *[("b", "P(overcast|no)", "0.125"), ("b", f"score(no|{day})", "0.00456")],
        ("c", "P(sunny|no)", "0.2222"),
    ]
    sheets = (
        pd.DataFrame(r, columns=["student", "question", "answer"]) for r in (rows, rows[::-1])
    )
    first, second = (bd.check("tennis", sheet, "naive-bayes") for sheet in sheets)
    assert first.values.tolist() == second.values.tolist()[::-1]


def test_a_carried_answer_earns_its_credit_and_the_diagnosis_leads_the_feedback():
    text = "student,P(overcast|no),P(no|overcast)\na,1/5,0.1667\nb,1/8,0.111\n"
    marks = check(text, carried_credit=0.25)
    assert marks.points.tolist() == [0, 0.25, 1, 0]
    assert marks.review.tolist() == [False, False, False, True]
    assert bd.gradebook(marks).feedback[0].startswith(marks.diagnosis[0])
    assert "stringsAsFactors=TRUE" in marks.diagnosis[0]
