"""A command's files. Its outputs are written whole or not at all."""

import os
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from bayesdash.core.errors import DataError
from bayesdash.reading.source import using


def _same_file(first: str, second: str) -> bool:
    if Path(first).is_file() and Path(second).is_file():
        return Path(first).samefile(second)
    return Path(os.path.realpath(first)).is_relative_to(os.path.realpath(second))  # or in it


def require_separate(outputs: Sequence[str], inputs: Sequence[str]) -> None:
    for at, path in enumerate(outputs):
        with using(path):
            if any(_same_file(path, other) for other in inputs):
                raise DataError("“{path}” is one of the inputs. Write to another file.", path=path)
            if any(_same_file(path, other) for other in outputs[:at]):
                raise DataError("Two outputs would go to “{path}”. Give each its own.", path=path)


def _write_draft(draft: Path, target: Path, content: bytes) -> None:
    draft.write_bytes(content)
    if target.exists():
        target.open("ab").close()  # a protected file, or one open in Excel, is refused now
        shutil.copymode(target, draft)


def write_all(files: Mapping[str, bytes]) -> None:
    """Each is written beside its place, and none is moved there until all are written."""
    drafts: dict[str, Path] = {}
    try:
        for path, content in files.items():
            with using(path):
                if Path(path).exists() and not Path(path).is_file():
                    Path(path).write_bytes(content)  # a pipe or a device cannot be replaced
                    continue
                target = Path(os.path.realpath(path))
                drafts[path] = target.with_name(f".bayesdash-{os.getpid()}-{len(drafts)}")
                _write_draft(drafts[path], target, content)
        for path, draft in drafts.items():
            with using(path):
                draft.replace(os.path.realpath(path))
    finally:
        for draft in filter(Path.exists, drafts.values()):
            draft.unlink()
