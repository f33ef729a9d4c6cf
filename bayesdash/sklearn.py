"""`fit` as a scikit-learn estimator. No other module imports scikit-learn."""

from collections.abc import Mapping
from typing import Annotated, Any, Self, Unpack

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import assert_all_finite
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from bayesdash.api.keywords import documented, require_known
from bayesdash.api.models import USUAL_MODEL, fit
from bayesdash.settings.declared import ModelSettings


class Parameters(ModelSettings, total=False):
    kinds: Annotated[Mapping[str, str], "numeric, nominal or text, by column."]


class BayesClassifier(ClassifierMixin, BaseEstimator):
    """A DataFrame may mix numbers, categories and text, and any cell may be missing.

    After `fit`, `model_` is bayesdash's own model, with its notices, parameters and explanations.
    """

    @documented
    def __init__(self, model: str = USUAL_MODEL, **parameters: Unpack[Parameters]) -> None:
        """Takes the settings of `bayesdash.fit`.

        Args:
            model: naive-bayes, qda, lda, id3 or c45.

        Example:
            >>> estimator = BayesClassifier("lda").fit([[1], [2], [8], [9]], list("aabb"))
            >>> estimator.predict([[7]]).tolist()
            ['b']
        """
        require_known(type(self).__name__, parameters, Parameters.__annotations__)
        self.model = model
        for name in Parameters.__annotations__:
            setattr(self, name, parameters.get(name))

    def fit(self, X: Any, y: Any) -> Self:
        table = self._table(X, is_training=True)
        y = column_or_1d(y, warn=True)
        assert_all_finite(y, input_name="y")
        check_classification_targets(y)
        self.classes_ = np.unique(y)
        if len(self.classes_) < 2:
            raise ValueError("y has one class only.")
        target = pd.Series(pd.Categorical(y, self.classes_), table.index)
        self.model_ = fit(table, target=target, features=list(table.columns), **self.get_params())
        if len(self.model_.data.classes) < len(self.classes_):
            raise ValueError("Some labels are empty, or differ only by spaces.")
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        """A column for each of `classes_`."""
        check_is_fitted(self)
        return self.model_.predict_proba(self._table(X)).reindex(columns=self.classes_).to_numpy()

    def predict(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        labels = self.model_.predict(self._table(X))
        if pd.isna(labels).any():
            raise ValueError("Every class scores zero on some row. Set laplace above 0.")
        return labels.astype(self.classes_.dtype)

    def _table(self, X: Any, is_training: bool = False) -> pd.DataFrame:
        X = X.to_frame() if isinstance(X, pd.Series) and X.dtype.kind == "O" else X
        is_a_frame = isinstance(X, pd.DataFrame)
        X = validate_data(
            self, X, reset=is_training, skip_check_array=is_a_frame, ensure_all_finite="allow-nan"
        )
        numbered = [f"x{at + 1}" for at in range(self.n_features_in_)]
        return pd.DataFrame(X).set_axis(getattr(self, "feature_names_in_", numbered), axis=1)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags
