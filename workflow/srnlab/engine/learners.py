"""Choosing between the two learners."""

from srnlab.engine.batched.learner import BatchLearner
from srnlab.engine.corpus import Corpus
from srnlab.engine.learner import Learner
from srnlab.engine.method import Learning, Method
from srnlab.engine.network import Network
from srnlab.errors import InputError


def learner_for(network: Network, corpus: Corpus, method: Method) -> Learning:
    """Give the tuned learner for a simple network and a plain method, and else the general one."""
    if (tuple(corpus.inputs), tuple(corpus.outputs)) != (network.inputs, network.outputs):
        raise InputError("the corpus and the network must have the same symbols, in order")
    if network.activation == "relu":
        raise InputError("srnlab runs rectified networks, but does not train them")
    if (method.feedback != "none") != bool(network.cues):
        has = "hears its answers" if network.cues else "has no w_feedback and no cues"
        raise InputError(f"this network {has}, so feedback cannot be {method.feedback!r}")
    if network.architecture == "srn" and method.is_plain:
        return Learner(network, corpus, method)
    return BatchLearner(network, corpus, method)
