"""A zip or a folder with a file or a folder for each student, as each student's text."""

import io
import posixpath
import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from bayesdash.core.errors import DataError
from bayesdash.core.validation import Progress
from bayesdash.marking.handed_in.documents import PASSED_OVER, READERS
from bayesdash.reading.raw import damaged_as, tidy

MOST_FILES = 10_000
MOST_MEGABYTES = 300  # unpacked, of the files that are read
MOST_FILE_MEGABYTES = 25
DEEPEST_ZIP = 2  # a student's own zip, and one more inside it
LONGEST_TEXT = 200_000  # characters, of one student
MOST_TEXT = 5_000_000
FILE_MARK = "⸺ "  # starts the line that names each file in a student's text

MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+_?")
CANVAS = re.compile(r"(?P<name>[^_]+)_(?:LATE_)?(?P<id>\d+)_(?:\d+_|text\b)")
STRAY = re.compile(r"(?:readme|lisez.?moi)\b.*|.*\.(?:csv|xlsx|ods)", re.I)  # beside the students
JUNK = ("__MACOSX", "__pycache__", "venv", "site-packages", "node_modules", "Thumbs.db")


class Member(NamedTuple):
    path: PurePosixPath
    size: int
    read: Callable[[], bytes]


class Owner(NamedTuple):
    name: str
    moodle_id: str = ""
    canvas_id: str = ""


@dataclass
class Submission:
    text: str = ""
    unread: list[str] = field(default_factory=list)  # the names of files


def is_bundle(content: bytes) -> bool:
    """A zip that is no workbook or document."""
    if not content.startswith(b"PK"):
        return False
    with damaged_as("zip"), zipfile.ZipFile(io.BytesIO(content)) as archive:
        return not {"[Content_Types].xml", "content.xml"} & set(archive.namelist())


def _name_of(member: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 without saying so, and Windows its own slashes."""
    name = member.orig_filename
    if not member.flag_bits & 0x800:
        guess = name.encode("cp437").decode("utf-8", "replace")
        name = name if "\ufffd" in guess else guess
    return tidy(name).replace("\\", "/")


def _in_zip(content: bytes) -> Iterator[Member]:
    with damaged_as("zip"):
        archive = zipfile.ZipFile(io.BytesIO(content))
    for member in archive.infolist():
        path = PurePosixPath(_name_of(member).lstrip("/"))
        if path.parts and not member.orig_filename.endswith(("/", "\\")):
            yield Member(path, member.file_size, partial(archive.read, member))


def _in_folder(folder: Path) -> Iterator[Member]:
    for path in folder.rglob("*"):
        if path.is_file() and not path.is_symlink():
            name = path.relative_to(folder).as_posix().encode(errors="replace").decode()
            yield Member(PurePosixPath(tidy(name)), path.stat().st_size, path.read_bytes)


def _owners(members: list[Member]) -> list[Owner | None]:
    """By the course's own names for files, or else by folder. None for a file that is nobody's."""
    paths = [member.path for member in members]
    moodle = list(map(_in_moodle, paths))
    canvas = list(map(_in_canvas, paths))
    if len({*canvas} - {None}) < 2 <= len(paths) and all(canvas):  # as in lab_1_101_ann.txt
        canvas = [None] * len(paths)
    shared = _shared_folders([path for path in paths if not STRAY.fullmatch(path.name)] or paths)
    return [
        by_moodle or by_canvas or _by_folder(path, shared)
        for path, by_moodle, by_canvas in zip(paths, moodle, canvas, strict=True)
    ]


def _in_moodle(path: PurePosixPath) -> Owner | None:
    found = next(filter(None, map(MOODLE.match, path.parts)), None)
    return found and Owner(found["name"], moodle_id=found["id"])


def _in_canvas(path: PurePosixPath) -> Owner | None:
    found = CANVAS.match(path.name) if len(path.parts) <= 2 else None
    return found and Owner(found["name"], canvas_id=found["id"])


def _shared_folders(paths: list[PurePosixPath]) -> tuple[str, ...]:
    return PurePosixPath(posixpath.commonpath([str(path.parent) for path in paths] or [""])).parts


def _by_folder(path: PurePosixPath, shared: tuple[str, ...]) -> Owner | None:
    own = path.parts[len(shared) :]
    if path.parts[: len(shared)] != shared or not own:
        return None
    if len(own) > 1:
        return Owner(own[0])
    return None if STRAY.fullmatch(path.name) else Owner(path.stem)


def _is_junk(part: str) -> bool:
    return (part.startswith((".", "~$")) or part in JUNK) and not MOODLE.match(part)


class _Unpacker:
    """Counts every file against the limits before it reads any."""

    def __init__(self) -> None:
        self._files = self._bytes = self._characters = 0

    def admitted(self, members: Iterator[Member]) -> list[Member]:
        wanted = (member for member in members if not any(map(_is_junk, member.path.parts)))
        kept = list(islice(wanted, MOST_FILES + 1))
        self._files += len(kept)
        self._bytes += sum(member.size for member in kept if _is_read(member))
        if self._files > MOST_FILES or self._bytes > MOST_MEGABYTES * 2**20:
            raise DataError(
                "Submissions may hold {files} files, and {size} MB once unpacked. Split them.",
                files=MOST_FILES,
                size=MOST_MEGABYTES,
            )
        return sorted(kept, key=lambda member: member.path)

    def add(self, member: Member, to: Submission, depth: int = 0) -> None:
        suffix = member.path.suffix.lower()
        if suffix in PASSED_OVER:
            return
        if not _is_read(member) or (suffix == ".zip" and depth == DEEPEST_ZIP):
            to.unread.append(member.path.name)
            return
        try:
            with damaged_as(suffix):
                content = member.read()
                inner = list(_in_zip(content)) if suffix == ".zip" else []
                text = "" if suffix == ".zip" else READERS[suffix](content).rstrip()
        except DataError:
            to.unread.append(member.path.name)
            return
        for other in self.admitted(iter(inner)):
            self.add(other, to, depth + 1)
        if len(to.text) + len(text) > LONGEST_TEXT:
            to.unread.append(member.path.name)
        elif text:
            self._characters += len(text)
            require_little_text(self._characters)
            name = " ".join(member.path.name.split())
            to.text += f"{FILE_MARK}{name}\n{text}\n\n"


def _is_read(member: Member) -> bool:
    is_known = member.path.suffix.lower() in (*READERS, ".zip")
    return is_known and member.size <= MOST_FILE_MEGABYTES * 2**20


def require_little_text(characters: int) -> None:
    if characters > MOST_TEXT:
        raise DataError(
            "Submissions may hold {limit} characters of text. Split them.", limit=MOST_TEXT
        )


def read_bundle(source: bytes | Path, progress: Progress | None = None) -> dict[Owner, Submission]:
    unpacker = _Unpacker()
    members = unpacker.admitted(_in_folder(source) if isinstance(source, Path) else _in_zip(source))
    if len(members) == 1:
        members = _in_the_courses_zip(members[0], unpacker) or members
    submissions: dict[Owner, Submission] = {}
    for done, (member, owner) in enumerate(zip(members, _owners(members), strict=True)):
        if owner:
            unpacker.add(member, submissions.setdefault(owner, Submission()))
        if progress:
            progress(done / len(members))
    if not submissions:
        raise DataError("There are no submissions here. Give a file or a folder for each student.")
    return submissions


def _in_the_courses_zip(member: Member, unpacker: _Unpacker) -> list[Member]:
    """Its files, if a lone file is the course's download, zipped once more."""
    is_a_students = _in_moodle(member.path) or _in_canvas(member.path)
    if (
        is_a_students
        or member.path.suffix.lower() != ".zip"
        or member.size > MOST_MEGABYTES * 2**20
    ):
        return []
    with damaged_as("zip"):
        inner = list(_in_zip(member.read()))
    is_a_course = any(_in_moodle(file.path) or _in_canvas(file.path) for file in inner)
    return unpacker.admitted(iter(inner)) if is_a_course else []
