"""Fits the tagger's two linear models: one of senses and one of connectives."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from neurosym.evaluation.mathdb import LabelledProblem
from neurosym.ir.errors import NeurosymError
from neurosym.parsers.tagger_connectives import connective_candidates
from neurosym.parsers.tagger_cues import cue_features
from neurosym.parsers.tagger_tags import SENSES
from neurosym.training.tagger.examples import sample_instances

INSTANCES = 10
UNSEEN_SCORE = -10.0
CONNECTIVE_STRENGTH = 5.0


def fit_cue_weights(
    problems: Sequence[LabelledProblem], strength: float, balance: float, seed: int
) -> dict[str, list[float]]:
    """For each feature, and for "bias", a weight for every sense.

    A sense weighs its count to the power of minus `balance`: 0 favours accuracy, 1 macro-F1.
    """
    sample = sample_instances(problems, INSTANCES, random.Random(seed))
    relations = [(problem.question, r) for problem in sample for r in problem.relations]
    senses = [SENSES.index(r.sense) for _, r in relations]
    counts = Counter(senses)
    if len(counts) < 2:
        raise NeurosymError("The training rows all have one sense. Add rows with other senses.")
    vectorizer = DictVectorizer()
    features = vectorizer.fit_transform(cue_features(text, r.arg1, r.arg2) for text, r in relations)
    weights = np.array([counts[sense] ** -balance for sense in senses])
    model = LogisticRegression(C=strength / INSTANCES, max_iter=500)
    model.fit(features, senses, sample_weight=weights / weights.mean())

    fitted = np.column_stack([model.coef_, model.intercept_])
    if len(counts) == 2:  # scikit-learn keeps only the second class's row
        fitted = np.vstack([np.zeros_like(fitted), fitted])
    table = np.zeros((len(SENSES), fitted.shape[1]))
    table[:, -1] = UNSEEN_SCORE
    table[model.classes_] = fitted
    return dict(zip([*vectorizer.feature_names_, "bias"], table.T.round(4).tolist(), strict=True))


def fit_connective_weights(problems: Sequence[LabelledProblem], seed: int) -> dict[str, float]:
    """For each feature, and for "bias", what it adds to the log odds that a candidate is marked."""
    candidates = [
        (features, span == r.connective)
        for problem in sample_instances(problems, INSTANCES, random.Random(seed))
        for r in problem.relations
        if r.connective_is_known
        for span, features in connective_candidates(problem.question, r.arg1, r.arg2).items()
    ]
    marked = [is_marked for _, is_marked in candidates]
    if len(set(marked)) < 2:
        return {"bias": 0.0 if any(marked) else UNSEEN_SCORE}
    vectorizer = DictVectorizer()
    model = LogisticRegression(C=CONNECTIVE_STRENGTH / INSTANCES, max_iter=500)
    model.fit(vectorizer.fit_transform(features for features, _ in candidates), marked)
    weights = np.append(model.coef_[0], model.intercept_).round(4).tolist()
    return dict(zip([*vectorizer.feature_names_, "bias"], weights, strict=True))
