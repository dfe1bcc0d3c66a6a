import warnings

import pytest

import srnlab
from srnlab.errors import TrainingWarning
from srnlab.harris_elman.training import scripts_in_order
from tests.published import naive


def networks_of(built, study, status):
    with warnings.catch_warnings(action="ignore", category=TrainingWarning):
        networks = {seed: srnlab.load(study, seed, built.data) for seed in range(10)}
    return {seed: net for seed, net in networks.items() if net.training.status == status}


@pytest.fixture(scope="session")
def recall_networks(built):
    """Each task's networks that learned it, by seed."""
    return {
        task: networks_of(built, f"kirov_frank/author/{task}", "converged")
        for task in ("forward", "backward", "mixed")
    }


@pytest.fixture(scope="session")
def story_networks(built):
    return networks_of(built, "harris_elman/fitted", "finished")


@pytest.fixture(scope="session")
def corpus(built):
    return srnlab.table("harris_elman/fitted/corpus", built.data)


@pytest.fixture(scope="session")
def streams(story_networks, corpus):
    """Each seed's states through each story. The stories' random order is the one of training."""
    return {
        seed: naive.states_before_each_word(net, scripts_in_order(corpus, seed))
        for seed, net in story_networks.items()
    }
