"""Stand-ins for three importers, written after reading their source. No live site was tried.

Moodle: mod/assign/feedback/offline/importgradeslib.php and feedback/file/importziplib.php.
Canvas: lib/gradebook_importer.rb.
"""

import csv
import io
import re
import zipfile

ENGLISH = ("Identifier", "Grade", "Last modified (grade)", "Feedback comments", "Participant ")


def _rows(content, delimiter=","):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=delimiter))


def moodle_grades(content, participants, words=ENGLISH):
    """It needs three titles in the site's language, and skips ids that it does not know."""
    titles, *rows = _rows(content)
    id, grade, _modified, feedback = (titles.index(title) for title in words[:4])
    found = {int(row[id][len(words[4]) :]): (row[grade], row[feedback]) for row in rows}
    return {id: entry for id, entry in found.items() if id in participants and entry[0]}


def moodle_feedback_files(content, participants):
    """The second piece between underscores is the participant, and the next two a plugin."""
    found = {}
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for name in archive.namelist():
            pieces = name.split("/")[0].split("_", 4)
            is_known = len(pieces) > 3 and pieces[1].isdigit() and int(pieces[1]) in participants
            if is_known and pieces[2:4] == ["assignsubmission", "file"]:
                found[int(pieces[1])] = archive.read(name).decode()
    return found


def canvas_grades(content, assignments):
    """By the ID column. Any title after Section that it does not know would be a new assignment."""
    titles, *rows = _rows(content)
    assert "Student" in titles[0] and "ID" in titles[1]
    graded = [t for t in titles[titles.index("Section") + 1 :] if not re.search("Score|Points", t)]
    assert set(graded) <= set(assignments)
    students = [row for row in rows if row[1]]
    return {int(row[1]): [row[titles.index(title)] for title in graded] for row in students}
