# What joins the studies. srnlab/build.py says which jobs each rule reads.


rule claims:
    """Every reading's verdicts → one table."""
    input:
        needs("claims"),
    output:
        report("data/claims.csv", category="Verdicts"),
    log:
        "data/logs/claims.log",
    localrule: True
    params:
        job=spec("claims"),
    shell:
        STEP


rule manifest:
    """Everything → its hashes, with the settings, package versions and commit."""
    input:
        needs("manifest"),
    output:
        "data/manifest.json",
    log:
        "data/logs/manifest.log",
    localrule: True
    params:
        job=spec("manifest"),
    message:
        "Hashing every result into {output}"
    shell:
        STEP


rule report:
    """Tables, figures, manifest → one page that works offline."""
    input:
        needs("report"),
    output:
        "figures/report.html",
    log:
        "data/logs/report.log",
    localrule: True
    params:
        job=spec("report"),
    message:
        "Writing {output}"
    shell:
        STEP


rule results_page:
    """The same tables → the results page of the docs."""
    input:
        needs("results_page"),
    output:
        "docs/results.md",
        "docs/pictures/untrained_fit.png",
        "docs/pictures/influence_map.png",
        "docs/pictures/table1_activations.png",
    log:
        "data/logs/results_page.log",
    localrule: True
    params:
        job=spec("results_page"),
    message:
        "Writing {output}"
    shell:
        STEP
