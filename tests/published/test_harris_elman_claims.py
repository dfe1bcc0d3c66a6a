"""The tables that the verdicts rest on hold what the weights give."""

from collections import Counter, defaultdict

import numpy as np
import pytest

import srnlab
from tests.published import naive, story

FOLDER = "harris_elman/fitted"


def test_each_slot_has_the_lead_of_its_right_word(built, story_networks, streams, corpus):
    seed, cases = 3, defaultdict(list)
    for _, items in corpus.groupby("script"):
        outputs = naive.expectations(story_networks[seed], streams[seed][tuple(items.word)])
        for step, item in enumerate(items.itertuples()):
            if item.part == 1:
                cases[item.slot].append((item.word, {w: outputs[w][step] for w in outputs}))
    expected = {}
    for slot, versions in cases.items():
        fillers, leads, in_class, winners = {word for word, _ in versions}, [], [], Counter()
        if len(fillers) > 1:
            for word, output in versions:
                leads.append(output[word] - np.mean([output[rival] for rival in fillers - {word}]))
                in_class.append(max(output, key=output.get) in fillers)
                winners[max(fillers, key=output.get)] += 1
            expected[slot] = np.mean(leads), np.mean(in_class), max(winners.values()) / 72
    rows = srnlab.table(f"{FOLDER}/margins", built.data).query("seed == @seed")
    assert list(rows.slot) == sorted(expected)
    found = rows[["margin", "top_in_class", "same_winner"]]
    np.testing.assert_allclose(found, [expected[slot] for slot in rows.slot], atol=1e-9)


def test_a_constant_is_contested_unless_it_alone_is_active(built, story_networks, streams, corpus):
    words_in_slot = corpus.groupby("slot").word.nunique()
    expected = []
    for seed, net in story_networks.items():
        outputs = naive.expectations(net, streams[seed][story.TABLE_1_STORY])
        expected.append(
            sum(
                {word for word in outputs if outputs[word][step] > 0.2} != {target}
                for step, target in enumerate(story.TABLE_1_STORY)
                if words_in_slot[step + 1] == 1
            )
        )
    assert list(srnlab.table(f"{FOLDER}/overview", built.data).constants_contested) == expected


def test_the_pronouns_claims_take_the_slots_that_they_name(built):
    margins = srnlab.table(f"{FOLDER}/margins", built.data)
    leads = margins.pivot(index="seed", columns="slot", values="margin")
    carried, lost = leads[[5, 23, 39]], leads[[16, 20, 30, 32, 36, 44]]
    expected = {
        "pronouns.carried": carried.min(axis=1).mean(),
        "pronouns.carried_stand_out": carried.mean(axis=None) - lost.mean(axis=None),
        "pronouns.lost_elsewhere": leads[[16, 20, 30, 36, 44]].mean().max(),
        "pronouns.lost_at_32": leads[32].mean(),
    }
    estimates = srnlab.table(f"{FOLDER}/claims", built.data).set_index("claim").estimate
    assert dict(estimates[list(expected)]) == pytest.approx(expected)
