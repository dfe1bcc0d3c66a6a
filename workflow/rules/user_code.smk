# What users' own measures and drawing functions wait for. They may read any study of the config,
# so they run last. Unless the config has `depends_on`, they also run every time.

import re

from srnlab.pipeline.user_code import UserCode

USER_CODE = UserCode.of(pipeline)
OF_TRAINING = re.compile(r"/(networks/.*\.npz|training\.csv|corpus\.csv|corpus/[^/]*\.csv)$")


rule readable_by_measures:
    """The list of every study's networks, corpus and table of training."""
    input:
        results=lambda _: [file for file in targets["all"].files if OF_TRAINING.search(file)],
        this_run=pipeline.this_run,
    output:
        listing="data/readable/by_measures.json",
    log:
        "data/logs/readable_by_measures.log",
    localrule: True
    params:
        **calls("srnlab.corpora.user_code.inputs"),
    message:
        "Listing what measures may read in {output}"
    shell:
        JOB
