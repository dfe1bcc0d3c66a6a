# Do the verdicts depend on the seeds? The target is `stability`.

from srnlab.harris_elman.catalogue import TABLE_1
from srnlab.jobs.blocks import FURTHER_SETS
from srnlab.kirov_frank import catalogue as recall_files
from srnlab.kirov_frank.section import has_paper_corpus

JUDGED_RECALL = [name for name in RECALL.built if has_paper_corpus(RECALL.settings(name))]
JUDGED_SCRIPTS = [name for name in SCRIPTS.built if SCRIPTS.has_paper_script(name)]


def further_blocks(reading):
    blocks = pipeline.stability_blocks
    controls = files_of(rules.kirov_frank_probe, reading=reading, task=RECALL.tasks, block=blocks)
    return [*recall_blocks(reading, blocks), *controls]


rule kirov_frank_stability:
    """The claims and the questions again, on further sets of seeds."""
    input:
        **outputs_of(rules.kirov_frank_controls, "answers", "our_claims"),
        blocks=lambda w: further_blocks(w.reading),
        published=pipeline.source(recall_files.PUBLISHED_VALUES),
    output:
        stability="data/kirov_frank/{reading}/stability.csv",
        stability_training="data/kirov_frank/{reading}/stability_training.csv",
        answer_stability="data/kirov_frank/{reading}/controls/answer_stability.csv",
        our_stability="data/kirov_frank/{reading}/controls/our_stability.csv",
    log:
        "data/logs/kirov_frank_stability/{reading}.log",
    resources:
        **on_cluster(lambda w: RECALL.pooling_cost(w) * (FURTHER_SETS + 1)),
    params:
        **calls(
            "srnlab.kirov_frank.extensions.stability",
            sources=[recall_files.PUBLISHED_VALUES],
            seeds=pipeline.seeds,
            settings=RECALL.settings_of,
        ),
    shell:
        JOB


rule harris_elman_stability:
    """The same claims, judged on further sets of seeds."""
    input:
        blocks=lambda w: script_blocks(w.reading, pipeline.stability_blocks),
        corpus=rules.harris_elman_corpus.output.corpus,
        shown=rules.harris_elman_views.output.shown,
        table1=rules.harris_elman_tables.output.table1,
        published=pipeline.source(TABLE_1),
    output:
        stability="data/harris_elman/{reading}/stability.csv",
        stability_training="data/harris_elman/{reading}/stability_training.csv",
    log:
        "data/logs/harris_elman_stability/{reading}.log",
    resources:
        **on_cluster(lambda w: script_pooling(w) * (FURTHER_SETS + 1)),
    params:
        **calls(
            "srnlab.harris_elman.extensions.stability",
            sources=[TABLE_1],
            seeds=pipeline.seeds,
            fitted=lambda w: SCRIPTS.known[w.reading].fitted,
        ),
    shell:
        JOB


BY_READING = [
    *expand(rules.kirov_frank_stability.output.stability, reading=JUDGED_RECALL),
    *expand(rules.harris_elman_stability.output.stability, reading=JUDGED_SCRIPTS),
]


rule stability_table:
    """How many further sets of seeds agree with each verdict."""
    input:
        claims=rules.claims.output.claims,
        readings=BY_READING,
    output:
        stability="data/stability.csv",
    log:
        "data/logs/stability.log",
    localrule: True
    params:
        **calls("srnlab.report.joining:stability"),
    shell:
        JOB


def further_files():
    blocks = pipeline.stability_blocks
    for reading in JUDGED_RECALL:
        for task in RECALL.tasks:
            yield from RECALL.networks(reading, task, blocks)
        yield from further_blocks(reading)
    for reading in JUDGED_SCRIPTS:
        yield from script_networks(reading, blocks)
        yield from script_blocks(reading, blocks)


targets.refused["stability"] = "it needs a reading whose claims are judged"
if BY_READING:
    of_recall = outputs_of(
        rules.kirov_frank_stability, "stability_training", "answer_stability", "our_stability"
    )
    shown = [
        *expand(list(of_recall.values()), reading=JUDGED_RECALL),
        *expand(rules.harris_elman_stability.output.stability_training, reading=JUDGED_SCRIPTS),
        *rules.stability_table.output,
    ]
    targets.add([*BY_READING, *shown], shown=shown, target="stability")
    targets.add_later(further_files, "stability")
