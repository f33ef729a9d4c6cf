"""Running worker.py. A damaged binary file can crash its library, and with it the whole server."""

import os
import pickle
import subprocess
import sys
from pathlib import Path
from typing import Any, BinaryIO

from bayesdash.core.errors import DataError
from bayesdash.locale import Text
from bayesdash.reading.options import ReadingOptions
from bayesdash.reading.raw import damaged


def ask_worker(
    job: str, kind: str | Text, file: BinaryIO, options: ReadingOptions, *rest: object
) -> Any:
    megabytes = 16 + 4 * options.megabytes
    file.seek(0)
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-W", "ignore", Path(__file__).with_name("worker.py")],
            input=pickle.dumps((job, file.read(), megabytes * 2**20, *rest)),
            capture_output=True,
            timeout=30 + options.megabytes,
            # Out of memory, Rust can hang while it gathers a backtrace.
            env={**os.environ, "RUST_BACKTRACE": "0"},
        )
    except subprocess.TimeoutExpired as fault:
        raise damaged(kind, Text("it takes too long")) from fault
    if not done.returncode:
        return pickle.loads(done.stdout)
    if b"MemoryError" in done.stderr or b"memory allocation" in done.stderr:
        raise DataError(
            "Unpacked, this file needs more memory than the limit of {limit} MB. Delete stray "
            "cells far from the table, use fewer rows, or export it as CSV.",
            limit=megabytes,
        )
    raise damaged(kind, Text("it is damaged, locked by a password, or far too large"))
