"""Exact leave-one-out from one fit: each row's share is taken back out of its class's estimates."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from bayesdash.core.bayes import Classifier
from bayesdash.core.factor import Factor, log
from bayesdash.core.families.categorical import CountedColumns
from bayesdash.core.families.normal import NormalColumns
from bayesdash.core.gaussian import Gaussian, discriminant
from bayesdash.core.table import Block, Floats, Ints, Mask, group_rows, spans

SMALLEST_SAFE_RATIO = 1e-6  # of the determinants without and with the row


def can_downdate(model: Classifier) -> bool:
    def supported(factor: Factor) -> bool:
        if isinstance(factor, Gaussian):
            return not factor.adjusted
        if isinstance(factor, NormalColumns):
            plain = not (model.settings.variance_boost or factor.zero_stand_in)
            return plain and bool(model.summary.columns.count[:, factor.columns].all())
        return isinstance(factor, CountedColumns)

    families = {model.settings.family, *dict(model.settings.column_families).values()}
    return "auto" not in families and all(map(supported, model.factors))


def left_out_scores(model: Classifier) -> Iterator[tuple[Ints, Floats, Mask]]:
    """Rows, their log scores, and which of them must be refitted after all."""
    table = model.summary.table
    sets_a_floor = _sets_a_floor(model)
    for label, members in enumerate(group_rows(table.labels, len(table.classes))):
        counts = model.prior.counts.copy()
        counts[label] -= 1
        log_weights = log(replace(model.prior, counts=counts).weights)
        for span in spans(len(members), model.block_rows):
            rows = members[span]
            block = table.cells.take(rows)
            seen = model.projected(block)
            scores = np.repeat(log_weights[:, None], len(rows), axis=1)
            unsafe = sets_a_floor[rows] | (model.prior.counts[label] <= 2)
            with np.errstate(all="ignore"):
                for factor in model.factors:
                    terms, ratio = _left_out(model, factor, seen, label)
                    scores += terms
                    unsafe |= ~(ratio > SMALLEST_SAFE_RATIO)
            if (model.gaussian or model.components) and np.isnan(block.numbers.sum()):
                incomplete = np.flatnonzero(np.isnan(block.numbers).any(axis=1))
                # A Gaussian model never trained on these rows; naive Bayes counted them.
                scores[:, incomplete] = model.log_scores(block.take(incomplete))
                unsafe[incomplete] = model.gaussian is None
            yield rows, scores, unsafe


def _sets_a_floor(model: Classifier) -> Mask:
    """Rows whose value is alone in a floored column, so that its measuring step depends on them."""
    alone = np.zeros(len(model.summary.table.labels), bool)
    for factor in model.factors:
        if isinstance(factor, NormalColumns):
            for column in factor.columns[factor.floored.any(axis=0)]:
                values = model.summary.values(column)
                _, which, counts = np.unique(values, return_inverse=True, return_counts=True)
                alone[model.summary.rows] |= counts[which] == 1
    return alone


def _left_out(model: Classifier, factor: Factor, block: Block, label: int) -> tuple[Floats, Floats]:
    if isinstance(factor, Gaussian):
        return _gaussian(model, factor, block, label)
    if isinstance(factor, NormalColumns):
        return _normal(model, factor, block, label)
    assert isinstance(factor, CountedColumns)
    return _counted(factor, block, label)


def _gaussian(
    model: Classifier, factor: Gaussian, block: Block, label: int
) -> tuple[Floats, Floats]:
    counts, ddof = model.prior.counts, model.settings.ddof
    stretch = counts[label] / (counts[label] - 1)
    divisor = counts.sum() - ddof * len(counts) if factor.is_pooled else counts[label] - ddof
    log_determinants, distances = factor.terms(factor.read(block))
    leverage = distances[label] / divisor
    ratio = 1 - stretch * leverage
    if factor.is_pooled:  # Sherman–Morrison, with the cross term from the law of cosines
        between = factor.terms(factor.mean[[label]])[1]
        cross = (distances[label] + distances - between) / (2 * divisor)
        distances = (divisor - 1) * (distances / divisor + stretch * cross**2 / ratio)
    else:
        rescaled = len(factor.columns) * np.log(divisor / (divisor - 1))
        log_determinants[label] += rescaled + np.log(ratio)
    distances[label] = (divisor - 1) * stretch**2 * leverage / ratio
    return discriminant(log_determinants, distances), ratio


def _normal(
    model: Classifier, factor: NormalColumns, block: Block, label: int
) -> tuple[Floats, Floats]:
    terms = factor.log_likelihood(block)
    varying = ~factor.floored[label]  # a floored column stays as it is without the row
    count = model.summary.columns.count[label, factor.columns][varying, None]
    divisor = count - model.settings.ddof
    stretch = count / (count - 1)
    squares = factor.read(block).T[varying] - factor.mean[label, varying, None]
    np.square(squares, out=squares)
    squares /= factor.variance[label, varying, None]
    known = squares == squares
    np.fmax(squares, 0, out=squares)
    ratios = 1 - squares * (stretch / divisor)
    growth = (divisor - 1) / divisor * stretch**2 / ratios - 1
    rescaled = np.log(divisor / np.maximum(divisor - 1, 1e-300)).T @ known
    change = (squares * growth).sum(axis=0) + np.log(ratios.prod(axis=0)) + rescaled[0]
    terms[label] -= change / 2
    return terms, np.where(np.isfinite(change), ratios.min(axis=0, initial=1), 0)


def _counted(columns: CountedColumns, block: Block, label: int) -> tuple[Floats, Floats]:
    factor = columns.joined
    missing = columns.bounds[:-1]
    top = np.maximum(factor.counts[label] + factor.above[label] - 1, 0)
    bottom = factor.totals[label] + factor.below[label] - 1
    table = factor.log_table[:-1].copy()
    table[:, label] = log(np.where(top > 0, top / bottom, factor.zero_stand_in))
    table[(factor.counts + factor.above).sum(axis=0) == 1] = 0  # now seen in no class
    table[missing], bottom[missing] = 0, 1
    places = columns.places(block)
    return table.take(places, axis=0).sum(axis=0).T, bottom.take(places).min(axis=0)
