"""A class's marks, a row for each student."""

import pandas as pd

from bayesdash.locale import _
from bayesdash.marking.asking.questions import bare
from bayesdash.marking.handed_in.sheets import require_few_answers


def aligned(marks: pd.DataFrame) -> pd.DataFrame:
    """A row for every student and question. Spellings that no student mixes are one question."""
    usual: dict[str, str] = {}
    groups: dict[tuple[str, str], tuple[str, set[str]]] = {}
    for question, rows in marks.groupby("question", sort=False):
        alike = bare(str(question)), repr(rows.expected.iloc[0])
        first, students = groups.setdefault(alike, (str(question), set()))
        usual[str(question)] = first if students.isdisjoint(rows.student) else str(question)
        students.update(rows.student)
    merged = marks.assign(question=marks.question.map(usual))
    students = merged.student.unique()
    questions = merged.drop_duplicates("question")
    if len(students) * len(questions) == len(merged):
        return merged
    require_few_answers(len(students) * len(questions))
    of_student = ["student", "diagnosis", "identifiers"]
    blanks = questions.drop(columns=of_student)
    blanks = blanks.assign(answer="", verdict="blank", points=0.0, feedback=_("No answer."))
    blanks = blanks.assign(explanations=blanks.explanations.map(lambda _ids: ()))
    blanks = blanks.assign(review=False, overruled=False)
    blanks = merged.drop_duplicates("student")[of_student].merge(blanks, how="cross")
    whole = pd.concat([merged, blanks], ignore_index=True).drop_duplicates(["student", "question"])
    whole.attrs = marks.attrs
    return whole


def gradebook(marks: pd.DataFrame) -> pd.DataFrame:
    """A row per student: points per question, total, feedback, identifiers and settings."""
    marks = aligned(marks)
    worth = dict(zip(marks.question.tolist(), marks.out_of.tolist(), strict=True))
    points = {student: dict.fromkeys(worth, 0.0) for student in marks.student.unique()}
    diagnoses = dict(zip(marks.student.tolist(), marks.diagnosis.tolist(), strict=True))
    remarks: dict[str, list[str]] = {student: [] for student in points}
    fields = marks[["student", "question", "verdict", "points", "feedback", "overruled"]]
    for student, question, verdict, earned, remark, overruled in fields.to_numpy().tolist():
        points[student][question] = earned
        if verdict != "correct" or overruled:
            remarks[student].append(f"{question}: {remark}")
    out_of = sum(worth.values())
    lines = []
    for student, row in points.items():
        feedback = "\n".join([diagnoses[student], *remarks[student]] if remarks[student] else [])
        lines.append([student, *row.values(), round(sum(row.values()), 9), out_of, feedback])
    book = pd.DataFrame(lines, columns=["student", *worth, "total", "out_of", "feedback"])
    identifiers = pd.DataFrame(marks.drop_duplicates("student").identifiers.tolist()).fillna("")
    others = identifiers.loc[:, [title not in book for title in identifiers]]
    return book.join(others).assign(settings=marks.attrs.get("conventions", ""))
