"""Named sets of conventions. A stated setting overrides one of them."""

from dataclasses import replace

from bayesdash.core.settings import Settings

USUAL_PRESET = "textbook"
_R_OR_WEKA = Settings(counts_binary=False, splits_at_zero_gain=False)
PRESETS = {
    USUAL_PRESET: Settings(),
    "scikit-learn": Settings(
        ddof=0, variance_boost=1e-9, counts_binary=False, must_exceed_alpha=True
    ),
    "r": replace(_R_OR_WEKA, laplace=0, zero_stand_in=0.001),
    "weka": replace(_R_OR_WEKA, ddof=0, prior_laplace=1, family="grid", smallest_cut_gap=1e-5),
}
# The fields in which the tools differ.
CONVENTIONAL = [
    name
    for name in vars(Settings())
    if len({getattr(preset, name) for preset in PRESETS.values()}) > 1
]


def with_preset(settings: Settings, preset: str) -> Settings:
    """The same model under another tool's conventions."""
    conventions = {name: getattr(PRESETS[preset], name) for name in [*CONVENTIONAL, "pca_ddof"]}
    if settings.family not in ("normal", "grid"):
        del conventions["family"]
    return replace(settings, **conventions)
