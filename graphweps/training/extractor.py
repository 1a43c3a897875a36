"""Fit the extractor's coefficients to gold attribute values."""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import NamedTuple

from graphweps.attributes.extraction.features import describe_values
from graphweps.attributes.extraction.model import Extractor
from graphweps.attributes.extraction.reading import Reading
from graphweps.attributes.extraction.walk import read_statements
from graphweps.errors import InputError
from graphweps.evaluation.values import official_form
from graphweps.pages.page import Document, Value
from graphweps.text.names import Name

_INVERSE_PENALTY = 0.05


class Example(NamedTuple):
    """A candidate value's features, and whether the gold has that value."""

    features: tuple[str, ...]
    correct: bool


def label_candidates(
    documents: Iterable[Document], name: Name, gold: Mapping[str, Sequence[Value]], unscored: Set[str] = frozenset()
) -> list[Example]:
    """The examples of one name. `gold` is by page id, and `unscored` has the pages that nobody annotated."""
    examples = []
    for document in documents:
        if document.id not in unscored:
            true = {(value.attribute, official_form(value.text)) for value in gold.get(document.id, ())}
            reading = Reading(document, name)
            for found, features in describe_values(reading, read_statements(reading)):
                examples.append(Example(features, (found.attribute, official_form(found.text)) in true))
    return examples


def fit_extractor(examples: Iterable[Example]) -> Extractor:
    """A logistic regression over the examples. To hold a name out, leave out its examples."""
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    examples = list(examples)
    if len({example.correct for example in examples}) < 2:
        raise InputError("Fitting the extractor takes both right and wrong candidates. Give it more labelled pages.")
    vectoriser = DictVectorizer()
    matrix = vectoriser.fit_transform([dict.fromkeys(example.features, 1.0) for example in examples])
    regression = LogisticRegression(C=_INVERSE_PENALTY, fit_intercept=False, tol=1e-8, max_iter=1000)
    regression.fit(matrix, [example.correct for example in examples])
    weights = zip(vectoriser.feature_names_, regression.coef_[0], strict=True)
    return Extractor(weights={feature: round(float(weight), 3) for feature, weight in weights})
