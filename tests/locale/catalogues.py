"""Updates the catalogues from the source, keeping what is translated: make translations."""

import ast

from babel.messages import pofile

from bayesdash.locale import LANGUAGES
from bayesdash.reading.examples import ROOT

KEYWORDS = ("_", "Text", "Notice", "DataError", "NoCovariance", "NoRoom")
PATHS = {code: ROOT / "bayesdash" / "locale" / f"{code}.po" for code in LANGUAGES if code != "en"}


def templates():
    found = {}
    for path in sorted([*ROOT.glob("bayesdash/**/*.py"), *ROOT.glob("pages/*.py")]):
        calls = (n for n in ast.walk(ast.parse(path.read_bytes())) if isinstance(n, ast.Call))
        for call in sorted(calls, key=lambda call: call.lineno):
            if getattr(call.func, "id", None) in KEYWORDS and isinstance(
                call.args[0], ast.Constant
            ):
                found[call.args[0].value] = True
    return list(found)


def translations(code):
    with PATHS[code].open("rb") as file:
        return {message.id: message.string for message in pofile.read_po(file) if message.id}


def write(code, known):
    comment = (
        f"# bayesdash in {LANGUAGES[code]}. Model-written; see docs/languages.md to correct it."
    )
    lines = [comment, 'msgid ""', 'msgstr "Content-Type: text/plain; charset=utf-8\\n"']
    for template in templates():
        lines += [
            "",
            f"msgid {pofile.escape(template)}",
            f"msgstr {pofile.escape(known.get(template, ''))}",
        ]
    PATHS[code].write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    for code, path in PATHS.items():
        write(code, translations(code) if path.exists() else {})
