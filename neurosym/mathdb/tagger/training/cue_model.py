"""Fits the tagger's linear models: of senses, of connectives, and of where Arg-2 starts."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from scipy.sparse import hstack
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from neurosym.errors import NeurosymError
from neurosym.mathdb.tagger.connectives import connective_candidates, leading_connective
from neurosym.mathdb.tagger.cues import clause_embedding, cue_features
from neurosym.mathdb.tagger.tags import SENSES
from neurosym.mathdb.tagger.training.examples import sample_instances
from neurosym.mathdb.tagger.training.settings import Settings
from neurosym.mathdb.tagger.words import Words
from neurosym.mathdb.workbook.reader import LabelledProblem

INSTANCES = 10
SENSE_INSTANCES = 3  # Fewer, since each must be encoded.
UNSEEN_SCORE = -10.0
CONNECTIVE_STRENGTH = 5.0
LEADING_STRENGTH = 1.0
# Relations added to each sense's count, lest a sense seen once be favoured without bound.
PRIOR_SMOOTHING = 10

FrozenStates = Callable[[LabelledProblem], np.ndarray]


def fit_cues(
    problems: Sequence[LabelledProblem], frozen: FrozenStates, settings: Settings, seed: int
) -> dict[str, Any]:
    """What a tagger folder's cues.json holds. `frozen` gives a state for each word of a problem."""
    rng = random.Random(seed)
    relations = [
        (problem.question, relation)
        for problem in sample_instances(problems, INSTANCES, rng)
        for relation in problem.relations
    ]
    marked = [
        (features, span == r.connective)
        for text, r in relations
        if r.connective_is_known
        for span, features in connective_candidates(text, r.arg1, r.arg2).items()
    ]
    inside = [
        (leading[1], leading[0][0] >= r.arg2[0])
        for text, r in relations
        if (leading := leading_connective(text, r.arg1, r.arg2))
    ]
    return {
        **_fit_senses(sample_instances(problems, SENSE_INSTANCES, rng), frozen, settings),
        "connectives": _fit_odds(marked, CONNECTIVE_STRENGTH),
        "leading": _fit_odds(inside, LEADING_STRENGTH),
    }


def _fit_senses(
    sample: Sequence[LabelledProblem], frozen: FrozenStates, settings: Settings
) -> dict[str, Any]:
    """A weight for every sense: by feature name, and by dimension of Arg-2's embedding."""
    named, embeddings, senses = [], [], []
    for problem in sample:
        words, states = Words(problem.question), frozen(problem)
        for r in problem.relations:
            named.append(cue_features(problem.question, r.arg1, r.arg2))
            embeddings.append(clause_embedding(states[slice(*words.within(r.arg2))]))
            senses.append(SENSES.index(r.sense))
    if len(set(senses)) < 2:
        raise NeurosymError("The training rows all have one sense. Add rows with other senses.")
    vectorizer = DictVectorizer()
    model = LogisticRegression(C=settings.cue_strength / SENSE_INSTANCES, max_iter=500)
    model.fit(hstack([vectorizer.fit_transform(named), np.array(embeddings)], "csr"), senses)

    fitted = np.column_stack([model.intercept_, model.coef_])
    if len(model.classes_) == 2:  # scikit-learn keeps only the second class's row
        fitted = np.vstack([np.zeros_like(fitted), fitted])
    counts = np.bincount(senses)[model.classes_] + PRIOR_SMOOTHING * SENSE_INSTANCES
    fitted[:, 0] -= settings.cue_balance * np.log(counts / counts.max())
    table = np.zeros((len(SENSES), fitted.shape[1]))
    table[:, 0] = UNSEEN_SCORE
    table[model.classes_] = fitted
    names, rows = ["bias", *vectorizer.feature_names_], table.T.round(4).tolist()
    return {"senses": dict(zip(names, rows, strict=False)), "embedding": rows[len(names) :]}


def _fit_odds(cases: Sequence[tuple[dict[str, float], bool]], strength: float) -> dict[str, float]:
    """For each feature, and for "bias", what it adds to the log odds that a case is true."""
    truths = [truth for _, truth in cases]
    if len(set(truths)) < 2:
        return {"bias": 0.0 if all(truths) else UNSEEN_SCORE}
    vectorizer = DictVectorizer()
    model = LogisticRegression(C=strength / INSTANCES, max_iter=500)
    model.fit(vectorizer.fit_transform(features for features, _ in cases), truths)
    weights = np.append(model.coef_[0], model.intercept_).round(4).tolist()
    return dict(zip([*vectorizer.feature_names_, "bias"], weights, strict=True))
