"""Everything that a question can ask for."""

from bayesdash.marking.quantities import bayes, gaussian, trees, validation

QUANTITIES = (*bayes.QUANTITIES, *gaussian.QUANTITIES, *validation.QUANTITIES, *trees.QUANTITIES)
