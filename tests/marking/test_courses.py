import pytest

import bayesdash as bd
from bayesdash.cli import main
from bayesdash.marking.grading.courses import course_csv
from bayesdash.reading.examples import ROOT
from bayesdash.views.feedback import feedback_zip
from tests.marking import platforms
from tests.marking.test_submissions import RIGHT, check, zipped

FRENCH = (
    "Identifiant",
    "Note",
    "Dernière modification (note)",
    "Feedback par commentaires",
    "Participant",
)
WORKSHEET = """Identifiant,Nom complet,Adresse de courriel,Statut,Note,Note maximale,\
La note peut être modifiée,Dernière modification (travail remis),\
Texte en ligne,Dernière modification (note),Feedback par commentaires
Participant7,Élève A,a1@x,Remis,,"20,00",Oui,-,"one
two",-,
Participant8,Élève A,a2@x,Remis,"3,00","20,00",Oui,-,,-,
Participant9,Élève_B,b@x,Remis,,"20,00",Oui,-,,-,
""".encode()
CANVAS = b"""Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (11),Lab 2 (12),Current Score
    Points Possible,,,,,5.00,10.00,(read only)
"A, x",55,20270001,ax,S1,4.00,,80
"B, y",56,20270002,by,S1,EX,,
"""


def said(frame):
    return " ".join(map(str, frame.attrs["notices"]))


def test_namesakes_go_to_their_own_rows_of_a_french_worksheet():
    files = {
        "Élève A_7_assignsubmission_file/o.txt": f"{RIGHT}\nP(no) = 0.3571",
        "Élève A_8_assignsubmission_file/o.txt": RIGHT,
        "Team C_9_assignsubmission_file/o.txt": RIGHT,
    }
    book = bd.gradebook(check(zipped(files), ["P(yes)", "P(no)"]), WORKSHEET)
    grades = platforms.moodle_grades(course_csv(book), {7, 8, 9}, FRENCH)
    assert {id: grade for id, (grade, _feedback) in grades.items()} == {7: "20,00", 8: "10,00"}
    assert "was not found" in grades[8][1]
    assert book["Texte en ligne"][0] == "one\ntwo"
    for part in ("there: Team C.", "Élève A (8) (1).", "replaced: Élève A (8).", "Élève_B."):
        assert part in said(book)


def test_a_sheet_is_matched_by_address_and_never_by_name():
    sheet = "Name,Email,P(yes)\nÉlève_B,B@x,9/14\nÉlève A,,9/14\n".encode()
    marks = bd.check("tennis", sheet, "naive-bayes")
    book = bd.gradebook(marks, WORKSHEET)
    assert book.Note.tolist() == ["", "3,00", "20,00"]
    files = platforms.moodle_feedback_files(feedback_zip(marks, book.attrs["participants"]), {7, 9})
    assert list(files) == [9]
    assert "Élève A" not in files[9]


def test_two_attempts_get_no_grade_until_a_rule_chooses():
    sheet = b"Email,P(yes)\nb@x,0.1111\nb@x,9/14\n"
    each, last = (bd.check("tennis", sheet, "naive-bayes", attempts=r) for r in ("each", "last"))
    assert "one attempt is chosen" in said(bd.gradebook(each, WORKSHEET))
    assert [bd.gradebook(marks, WORKSHEET).Note[2] for marks in (each, last)] == ["", "20,00"]


@pytest.mark.parametrize(
    "answers", [zipped({"ax_55_901_o.txt": RIGHT}), b"ID,Student number,P(yes)\n56,20270001,9/14\n"]
)
def test_canvas_gets_one_column_filled(answers):
    marks = check(answers)
    with pytest.raises(bd.DataError, match="Lab 1"):
        bd.gradebook(marks, CANVAS)
    content = course_csv(bd.gradebook(marks, CANVAS, "Lab 2 (12)"))
    grades = platforms.canvas_grades(content, ["Lab 1 (11)", "Lab 2 (12)"])
    assert grades == {55: ["4.00", "10.00"], 56: ["EX", ""]}


def test_feedback_in_a_worksheet_stays_text():
    marks = bd.check("tennis", b"Email,P(yes),P(<i>)\nb@x,9/14,1\n", "naive-bayes")
    assert "P(&lt;i&gt;)" in bd.gradebook(marks, WORKSHEET).iloc[2, -1]


@pytest.mark.parametrize("content", [b"", b"a,b\n1,2\n", WORKSHEET.replace(b'"20,00"', b"Good")])
def test_another_file_is_refused(content):
    with pytest.raises(bd.DataError, match=r"no Moodle|empty"):
        bd.gradebook(check({"a": RIGHT}), content)


def test_the_command_takes_the_sample_zip_back_to_moodle(tmp_path):
    data, grades, files = ROOT / "data", tmp_path / "g.csv", tmp_path / "f.zip"
    inputs = ["--answers", data / "tennis-submissions.zip", "--into", data / "tennis-worksheet.csv"]
    options = ["--question", "P(outlook=overcast|no)", "--gradebook", grades, "--feedback", files]
    assert main(list(map(str, ["check", "tennis", *inputs, *options]))) == 0
    found = platforms.moodle_grades(grades.read_bytes(), range(101, 110))
    assert [float(grade) for grade, _feedback in found.values()] == [20, 20, 20, 0, 20, 20, 20, 0]
    assert "above the line" in platforms.moodle_feedback_files(files.read_bytes(), [104])[104]


def test_a_persons_comment_stays_and_ours_is_replaced():
    marks = bd.check("tennis", b"Email,P(yes)\nb@x,9/14\n", "naive-bayes")
    once = course_csv(bd.gradebook(marks, WORKSHEET.rstrip() + b"See me\n"))
    twice = bd.gradebook(marks, once).iloc[2, -1]
    assert twice == 'See me<p class="bayesdash">Every answer given is right.</p>'


def test_a_locked_grade_is_left_and_named():
    marks = bd.check("tennis", b"Email,P(yes)\nb@x,9/14\n", "naive-bayes")
    book = bd.gradebook(marks, WORKSHEET.replace(b"Oui", b"Non"))
    assert book.Note[2] == ""
    assert "Locked in the course, and left as found: b@x." in said(book)


@pytest.mark.parametrize(
    "answers",
    [
        zipped({"by_99_901_o.txt": RIGHT}),
        zipped({"zed_55_901_o.txt": RIGHT}),
        zipped({"by.txt": RIGHT}),
        b"First name,Last name,P(yes)\nby,Other,9/14\n",
    ],
)
def test_a_name_that_is_someones_login_matches_nobody(answers):
    book = bd.gradebook(check(answers), CANVAS.replace(b"A, x", b"Aa, x"), "Lab 2 (12)")
    assert book["Lab 2 (12)"].tolist() == ["10.00", "", ""]


def test_a_team_that_shares_a_word_with_a_student_is_not_that_student():
    marks = check(zipped({"Team A_7_assignsubmission_file/o.txt": RIGHT}))
    book = bd.gradebook(marks, WORKSHEET)
    assert book.Note[0] == ""
    assert (
        platforms.moodle_feedback_files(feedback_zip(marks, book.attrs["participants"]), {7}) == {}
    )


def test_a_column_of_years_is_not_taken_for_the_maximum():
    content = b"""Identifier,Full name,Email,Year,Status,Grade,Scale,Grade can be changed,\
Last modified (grade)\nParticipant 1,A,a@x,2025,Done,,Good,Yes,-\n"""
    with pytest.raises(bd.DataError, match="no Moodle"):
        bd.gradebook(check({"a": RIGHT}), content)


def test_namesakes_with_their_own_user_names_are_not_two_attempts():
    sheet = b"student,Username,ID number,P(yes)\nA,ax,,9/14\nA,by,,0.1111\nC,c,7,1\n"
    book = bd.gradebook(check(sheet, attempts="last"), CANVAS, "Lab 2 (12)")
    assert book["Lab 2 (12)"].tolist()[1:] == ["10.00", "0.00"]


def test_an_unfinished_attempt_and_the_averages_do_not_count():
    sheet = b"""Last name,State,Response 2,Response 1
A,Finished,5/14,9/14\nA,In progress,0.1111,-\nOverall average,,,\n"""
    marks = check(sheet, ["P(yes)", "P(no)"], attempts="last")
    assert marks[["student", "points"]].values.tolist() == [["A", 1], ["A", 1]]
