"""From a summary and settings to a trained model."""

from bayesdash.core.bayes import Classifier, Prior
from bayesdash.core.covariance import fit_gaussian
from bayesdash.core.errors import Notice
from bayesdash.core.naive_bayes import fit_naive_bayes
from bayesdash.core.pca import Components, incomplete_notices, nominal_notices
from bayesdash.core.scoring import Scorer
from bayesdash.core.settings import GAUSSIAN, TREES, Settings
from bayesdash.core.summary import Projected, Summary
from bayesdash.core.table import Table
from bayesdash.core.trees.learning import fit_tree, require_suitable


def train(summary: Summary, settings: Settings, components: Components | None = None) -> Scorer:
    """`components` stand in for those that PCA would find on these rows."""
    require_applicable(summary.table, settings)
    summary = learner_view(summary, settings, components)
    if settings.model in TREES:
        return fit_tree(summary, settings)
    if settings.model in GAUSSIAN:
        gaussian, notices = fit_gaussian(summary, settings)
        prior = Prior(summary.joint.count[:, 0], settings.prior_laplace)
        return Classifier(summary, settings, prior, (gaussian,), tuple(notices))
    factors, notices = fit_naive_bayes(summary, settings)
    prior = Prior(summary.sizes.astype(float), settings.prior_laplace)
    return Classifier(summary, settings, prior, tuple(factors), tuple(notices))


def learner_view(
    summary: Summary, settings: Settings, components: Components | None = None
) -> Summary:
    """The rows as the model sees them: through PCA, if that is on."""
    if not settings.reduces:
        return summary
    return Projected(summary, components or summary.principal_components(settings))


def require_applicable(table: Table, settings: Settings) -> None:
    table.require_classes()
    if settings.reduces or settings.model in GAUSSIAN:
        table.require_numbers()
    if settings.model in TREES:
        require_suitable(table, settings)


def set_aside(summary: Summary, settings: Settings) -> list[Notice]:
    """The rows and columns that this kind of model cannot learn from."""
    notices = nominal_notices(summary.table) if settings.model in GAUSSIAN else []
    if settings.reduces or settings.model in GAUSSIAN:
        notices += incomplete_notices(int(summary.sizes.sum()), int(summary.joint.count.sum()))
    return notices
