"""Each setting, declared once. The API, the command line, links and controls read these records.

A setting's default is that of its field in `core/settings.py`.
"""

from dataclasses import dataclass
from typing import Annotated, Any, TypedDict, get_type_hints

from bayesdash.core.families import FAMILIES
from bayesdash.core.families.words import WORD_FAMILIES
from bayesdash.core.models import BAYESIAN, GAUSSIAN, MODELS, NAIVE, PRUNING
from bayesdash.core.settings import Plan, Settings
from bayesdash.locale import Text
from bayesdash.settings.presets import PRESETS, USUAL_PRESET
from bayesdash.settings.values import ByName, Flag, Number, OneOf, Values


@dataclass(frozen=True)
class Setting:
    label: Text
    help: Text
    values: Values
    models: tuple[str, ...] = tuple(MODELS)  # that it applies to
    is_in_the_menu: bool = False  # the Settings menu of every page

    def __str__(self) -> str:
        return f"{self.help} ({self.values})"


STRENGTH = Number(0, 1_000_000, 1.0)
WEIGHT = Number(0, 1_000_000_000, 0.1, is_low_allowed=False)
FAMILY = OneOf(
    {name: family.title for name, family in (FAMILIES | WORD_FAMILIES).items()}
    | {"auto": Text("as the shapes suggest")}
)
PRIORS = OneOf({"sizes": Text("class sizes"), "equal": Text("equal")})
SPLITS = {
    "stratified": Text("stratified"),
    "shuffled": Text("shuffled"),
    "contiguous": Text("contiguous"),
    "interleaved": Text("interleaved"),
}


class PcaSettings(TypedDict, total=False):
    preset: Annotated[
        str,
        Setting(
            Text("Conventions"),
            Text("Follow another tool's rules for divisors, smoothing and priors."),
            OneOf({name: name for name in PRESETS}),
        ),
    ]
    ddof: Annotated[
        int,
        Setting(
            Text("Variances divide by"),
            Text("A variance divides by n − ddof."),
            OneOf({1: "n − 1", 0: "n"}),
            is_in_the_menu=True,
        ),
    ]
    components: Annotated[
        int,
        Setting(Text("Components kept"), Text("A fixed k, in place of α."), Number(1, 10_000, 1)),
    ]


class ModelSettings(PcaSettings, total=False):
    pca: Annotated[
        float,
        Setting(
            Text("α, the share of the variance to keep"),
            Text("PCA first, keeping this share of the variance."),
            Number(0, 1, 0.01, is_low_allowed=False),
        ),
    ]
    standardize: Annotated[
        bool,
        Setting(
            Text("Standardise"),
            Text("Divide each column by its standard deviation first. LOG770 does not."),
            Flag(),
        ),
    ]
    laplace: Annotated[
        float,
        Setting(
            Text("Laplace strength"),
            Text("Added to every count. 0 turns smoothing off."),
            STRENGTH,
            NAIVE,
            is_in_the_menu=True,
        ),
    ]
    m: Annotated[
        float,
        Setting(
            Text("m-estimate"),
            Text("(n + m/V) / (n_class + m), in place of Laplace."),
            STRENGTH,
            NAIVE,
            is_in_the_menu=True,
        ),
    ]
    families: Annotated[
        str | dict[str, str],
        Setting(
            Text("Family"),
            Text("The distribution of a numeric column, or how a text's words count."),
            ByName("column", FAMILY, FAMILY),
            NAIVE,
        ),
    ]
    prior: Annotated[
        str | dict[Any, float],
        Setting(
            Text("Prior"),
            Text("Given shares are scaled to add up to 1."),
            ByName("class", WEIGHT, PRIORS),
            BAYESIAN,
        ),
    ]
    cost: Annotated[
        dict[Any, float],
        Setting(
            Text("Cost of missing a class"),
            Text("The decision is the class with the largest cost × posterior."),
            ByName("class", WEIGHT),
        ),
    ]
    shrinkage: Annotated[
        float,
        Setting(
            Text("Shrinkage"),
            Text("Pulls each covariance towards a diagonal one, so that it can be inverted."),
            Number(0, 1, 0.05),
            GAUSSIAN,
            is_in_the_menu=True,
        ),
    ]
    prune: Annotated[
        bool,
        Setting(
            Text("Prune"),
            Text("Cut back the branches that are likely to be noise."),
            Flag(),
            PRUNING,
        ),
    ]


class RefitSettings(TypedDict, total=False):
    pca_fit: Annotated[
        str,
        Setting(
            Text("Validation fits PCA"),
            Text("LOG770 fits it once."),
            OneOf({"fold": Text("in each fold"), "all": Text("once, on all rows")}),
            is_in_the_menu=True,
        ),
    ]


class FoldSettings(RefitSettings, total=False):
    folds: Annotated[
        int | str,
        Setting(
            Text("Folds K"),
            Text("A table of fewer than 10 rows gets leave-one-out (loo)."),
            Number(2, 100_000_000, 1, word="loo"),
        ),
    ]
    split: Annotated[
        str,
        Setting(
            Text("Split"),
            Text(
                "Stratified: shuffled, with the classes in proportion. Contiguous: blocks of rows "
                "in the file's order. Interleaved: row i goes to fold i mod K."
            ),
            OneOf(SPLITS),
        ),
    ]
    seed: Annotated[
        int,
        Setting(
            Text("Seed"), Text("The same seed gives the same shuffle."), Number(0, 2**32 - 1, 1)
        ),
    ]


class Stated(ModelSettings, FoldSettings, total=False):
    """The settings that someone has stated, by the API's names."""

    model: Annotated[
        str,
        Setting(
            Text("Model"),
            Text("The classifier."),
            OneOf({name: model.title for name, model in MODELS.items()}),
        ),
    ]


SETTINGS: dict[str, Setting] = {
    name: hint.__metadata__[0] for name, hint in get_type_hints(Stated, include_extras=True).items()
}
DEFAULTS = {"preset": USUAL_PRESET, "families": Settings.family, **vars(Settings()), **vars(Plan())}
