"""The bundled tables."""

from dataclasses import dataclass
from pathlib import Path

from bayesdash.locale import Text

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the app inside the package; a checkout has it beside the package.
ROOT = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent


@dataclass(frozen=True)
class Example:
    title: Text
    file: str

    @property
    def path(self) -> Path:
        return ROOT / "data" / self.file


EXAMPLES = {
    "tennis": Example(Text("Play tennis, nominal"), "tennis.csv"),
    "tennis-numeric": Example(Text("Play tennis, numeric"), "tennis-numeric.csv"),
    "restaurant": Example(Text("Restaurant"), "restaurant.csv"),
    "messages": Example(Text("Spam messages (made up)"), "messages.csv"),
    "log770": Example(Text("LOG770 look-alike (synthetic)"), "log770.txt"),
    "iris": Example(Text("Iris flowers"), "iris.csv"),
    "wine": Example(Text("Wine"), "wine.csv"),
    "shapes": Example(Text("Odd shapes (synthetic)"), "shapes.csv"),
    "tennis-fr": Example(Text("Play tennis, nominal, in French"), "tennis-fr.csv"),
    "tennis-numeric-fr": Example(Text("Play tennis, numeric, in French"), "tennis-numeric-fr.csv"),
}
