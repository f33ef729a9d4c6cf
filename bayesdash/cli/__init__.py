"""The command line. Results go to standard output, and notices to standard error."""

import json
import os
import sys
from collections.abc import Sequence

from bayesdash.cli.arguments import parser
from bayesdash.core.errors import DataError, distinct
from bayesdash.locale import speaking
from bayesdash.reading.examples import ROOT
from bayesdash.reading.options import LOCAL_MEGABYTES


def start_dashboard(port: int | None) -> None:
    from streamlit.web import cli

    flags = ["--server.address=127.0.0.1", f"--server.maxUploadSize={LOCAL_MEGABYTES}"]
    cli.main(["run", str(ROOT / "app.py"), *flags, *[f"--server.port={port}"] * bool(port)])


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parser().parse_args(argv)
    if not arguments.command:
        start_dashboard(arguments.port)
        return 0
    with speaking(arguments.lang):
        try:
            output = arguments.run(arguments)
            for notice in distinct(output.notices):
                print(notice, file=sys.stderr)
            text = json.dumps(output.plain(), indent=1) if arguments.json else output.text()
            # A console that lacks α or Σ shows a stand-in, and does not fail.
            encoding = sys.stdout.encoding or "utf-8"
            print(text.encode(encoding, "replace").decode(encoding), flush=True)
        except DataError as fault:
            print(fault, file=sys.stderr)
            return 2
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
