"""The number behind each verdict is the one that the claim's definition gives from the weights."""

from itertools import combinations, product

import numpy as np
import pytest

import srnlab
from tests.published import naive

WAYS, LENGTHS = ["forward", "backward"], [5, 6, 7]


@pytest.fixture(scope="module")
def claims(built):
    return srnlab.table("kirov_frank/author/claims", built.data).set_index("claim")


@pytest.fixture(scope="module")
def mean_of(recall_networks):
    """Average a statistic over one task's networks."""

    def mean_of(task, statistic, *arguments):
        return np.mean([statistic(net, *arguments) for net in recall_networks[task].values()], 0)

    return mean_of


def assert_estimates(claims, expected):
    assert dict(claims.estimate[list(expected)]) == pytest.approx(expected, abs=1e-6)


def r(one, other):
    return np.corrcoef(np.ravel(one), np.ravel(other))[0, 1]


def bow(net, length):
    errors = naive.errors(net, length, "forward")
    middle = errors[3:5] if length == 7 else errors[2:4]
    return middle.mean() - max(errors[0], errors[-1])


def dip(net, length):
    first, second, third, *_ = naive.errors(net, length, "backward")
    return third - (first + second) / 2


def shape(net, ways, recall=1, skipped=0):
    curves = [naive.errors(net, n, way, recall)[skipped:] for way in ways for n in LENGTHS]
    return np.concatenate([curve - curve.mean() for curve in curves])


def rises(net, skipped):
    return np.concatenate([np.diff(naive.errors(net, n, "backward")[skipped:]) for n in LENGTHS])


def test_the_claims_on_the_first_recalls_curves(claims, mean_of):
    def resemblance(net, way, skipped):
        return r(shape(net, [way], 1, skipped), mean_of(way, shape, [way], 1, skipped))

    bowed = mean_of("forward", bow, 7)
    expected = {
        "errors.forward_bowed": bowed,
        "errors.forward_bow_emerges": bowed - mean_of("forward", bow, 5),
        "errors.mixed_forward_more_bowed": mean_of("mixed", bow, 7) - bowed,
        "errors.backward_monotonic": mean_of("backward", rises, 0).max(),
        "errors.mixed_backward_monotonic": mean_of("mixed", rises, 2).max(),
        "errors.mixed_resembles.forward": mean_of("mixed", resemblance, "forward", 0),
        "errors.mixed_resembles.backward": mean_of("mixed", resemblance, "backward", 2),
    }
    for n in LENGTHS:
        deeper = mean_of("mixed", dip, n) - mean_of("backward", dip, n)
        expected[f"errors.mixed_backward_dip.{n}"] = deeper
    assert_estimates(claims, expected)


def test_the_count_of_null_answers(built, claims, recall_networks):
    errors = srnlab.table("kirov_frank/author/errors", built.data)
    stored = errors.groupby(["task", "seed", "recall"]).nulls.sum()
    never = 0
    for task, networks in recall_networks.items():
        cases = list(product(range(1, 10), WAYS if task == "mixed" else [task]))
        for seed, net in networks.items():
            nulls = sum((naive.answers(net, *case, 1) == "N").sum() for case in cases)
            assert stored[task, seed, 1] == nulls
            never += nulls == 0
    assert claims["count"]["output.never_null"] == never


def test_the_claims_on_the_second_recall(claims, mean_of):
    cases = list(product(LENGTHS, WAYS))

    def errors(net, recall):
        return np.concatenate([naive.errors(net, *case, recall) for case in cases])

    def flattening(net):
        return shape(net, WAYS, 1).std(ddof=1) - shape(net, WAYS, 2).std(ddof=1)

    def likeness(net):
        return r(shape(net, WAYS, 1), shape(net, WAYS, 2))

    def squared_errors(net):
        """Those of the model, of the first recall and of nothing, as guesses at the second."""
        first, second = (
            np.concatenate([naive.information([net], *case, recall) for case in cases])
            for recall in (1, 2)
        )
        predictors = np.vstack([naive.predictors(*case, 2) for case in cases])
        model = naive.logistic(predictors @ naive.regression([net]))
        return [np.mean((guess - second) ** 2) for guess in (model, first, 0)]

    first, second = mean_of("mixed", errors, 1), mean_of("mixed", errors, 2)
    of_model, of_first, of_nothing = mean_of("mixed", squared_errors)
    expected = {
        "extended.second_worse": second.mean() - first.mean(),
        "extended.second_beats_chance": second.mean(),
        "extended.never_above_chance": max(*first, *second),
        "extended.second_flatter": mean_of("mixed", flattening),
        "extended.second_same_shape": mean_of("mixed", likeness),
        "extended.regression_captures": of_model - of_first,
    }
    assert_estimates(claims, expected)
    assert f"nothing is left is {of_nothing:.3f}" in claims.remark["extended.regression_captures"]
    assert claims.threshold["extended.second_beats_chance"] == 0.5
    assert claims.threshold["extended.never_above_chance"] == 0.55


def asymmetries(net, distances):
    sim = naive.similarity_map(net)
    return np.array([sim[i, i + k] - sim[i, i - k] for k in distances for i in range(k, 9 - k)])


def test_the_claims_on_the_similarity_maps(claims, mean_of, recall_networks):
    def beyond_backward(task, statistic):
        return mean_of(task, statistic) - mean_of("backward", statistic)

    def asymmetry(net):
        return asymmetries(net, [1, 2, 3, 4]).mean()

    def near_asymmetry(net):
        return np.abs(asymmetries(net, [1, 2])).mean()

    def unevenness(net):
        return np.std([naive.similarity_map(net)[pair] for pair in combinations(range(9), 2)])

    def likeness(net, task):
        others = [naive.similarity_map(o) for o in recall_networks[task].values() if o is not net]
        return r(naive.similarity_map(net), np.mean(others, axis=0))

    def fit(net, machine):
        return r(naive.similarity_map(net), naive.distance_map(machine))

    expected = {
        "similarity.forward_asymmetric": beyond_backward("forward", asymmetry),
        "similarity.mixed_asymmetric": beyond_backward("mixed", asymmetry),
        "similarity.mixed_symmetric_nearby": beyond_backward("mixed", near_asymmetry),
        "similarity.backward_uniform": beyond_backward("forward", unevenness),
        "fit.forward.queue": mean_of("forward", fit, "queue"),
        "fit.forward.pointer": mean_of("forward", fit, "pointer"),
        "fit.backward.stack": mean_of("backward", fit, "stack"),
        "fit.mixed.independent": mean_of("mixed", fit, "independent"),
        "fit.mixed.pointer": mean_of("mixed", fit, "pointer"),
    }
    lead = expected["fit.mixed.independent"] - expected["fit.mixed.pointer"]
    expected["fit.independent_beats_pointer"] = lead
    for task in recall_networks:
        expected[f"similarity.stable.{task}"] = mean_of(task, likeness, task)
    assert_estimates(claims, expected)


@pytest.mark.parametrize("case", ["forward", "backward", "mixed_forward", "mixed_backward"])
def test_the_claims_on_depletion(claims, mean_of, case):
    def correlation(net, cues):
        form = "{}111" + "F" * cues if case.endswith("forward") else "111{}" + "B" * cues
        states = naive.recall_states(net, [form.format(x) for x in naive.binary_strings(3)])
        return np.mean([r(*pair) for pair in combinations(states[:, -1], 2)])

    onset, matched = (mean_of(case.partition("_")[0], correlation, cues) for cues in (1, 4))
    expected = {"onset": onset, "matched": matched, "rises": matched - onset}
    assert_estimates(claims, {f"depletion.{case}.{name}": expected[name] for name in expected})
