# The figures of a paper of the user's own: its measures' curves, and what its functions draw.

ARTICLE = pipeline.config.article
REPORT_NAME = pipeline.config.general.report
DRAWINGS = ARTICLE.drawings if ARTICLE else {}
CURVES = ARTICLE.curves if ARTICLE else {}
ARTICLE_FIGURE = {
    "figure": report(f"figures/{REPORT_NAME}/{{figure}}.png", category="Article"),
    "figure_pdf": f"figures/{REPORT_NAME}/{{figure}}.pdf",
    "captions": f"data/articles/{REPORT_NAME}/{{figure}}/captions.csv",
}


def figure_title(wildcards):
    return ARTICLE.figures[wildcards.figure].title or wildcards.figure


def dropped_figures():
    patterns = [str(file).format(figure="*") for file in ARTICLE_FIGURE.values()]
    is_srnlabs_folder = REPORT_NAME in pipeline.config.kinds
    return [] if is_srnlabs_folder else pipeline.no_longer_built(patterns)


def networks_and_tables(wildcards):
    """Captions are left out, since the article's own are among them."""
    files = targets.included().files
    tables = [file for file in files if file.endswith((".csv", ".parquet", ".npz"))]
    return [file for file in tables if not file.endswith("captions.csv")]


rule readable_by_drawings:
    """The list of every study's networks and tables."""
    input:
        results=networks_and_tables,
        this_run=pipeline.this_run,
    output:
        listing="data/readable/by_drawings.json",
    log:
        "data/logs/readable_by_drawings.log",
    localrule: True
    params:
        **calls("srnlab.corpora.user_code.inputs"),
    message:
        "Listing what drawing functions may read in {output}"
    shell:
        JOB


rule article_drawing:
    """A figure that a function of the user's draws."""
    input:
        readable=rules.readable_by_drawings.output.listing,
    output:
        **ARTICLE_FIGURE,
    log:
        "data/logs/article_drawing/{figure}.log",
    wildcard_constraints:
        figure="|".join(DRAWINGS) or NOTHING,
    resources:
        **on_cluster(lambda _: Cost(seconds=30 * pipeline.seeds, megabytes=2000)),
    params:
        **calls(
            "srnlab.corpora.article.drawing",
            title=figure_title,
            call=lambda w: DRAWINGS[w.figure],
            definition=lambda w: USER_CODE.drawings[w.figure],
            depends_on=lambda w: USER_CODE.depends_on([DRAWINGS[w.figure]]),
        ),
    shell:
        JOB


def of_curve(find):
    """Turn a function of a curve's entry and measure into one of the wildcards."""
    return lambda wildcards: find(*CURVES[wildcards.figure])


def curve_tables(wildcards):
    entry, measure = CURVES[wildcards.figure]
    tables = OF_EXPERIMENT.files("figures")
    tables = {name: file.format(experiment=entry) for name, file in tables.items()}
    return {**tables, "summary": summary_of(entry, measure)}


rule article_curve:
    """A measure's curve, as a figure of the article."""
    input:
        unpack(curve_tables),
    output:
        **ARTICLE_FIGURE,
    log:
        "data/logs/article_curve/{figure}.log",
    wildcard_constraints:
        figure="|".join(CURVES) or NOTHING,
    resources:
        **on_cluster(corpus_pooling),
    params:
        **calls(
            "srnlab.corpora.article.curve",
            title=figure_title,
            measure=of_curve(lambda entry, measure: measure),
            definition=of_curve(lambda entry, measure: USER_CODE.measures[entry][measure]),
            axes=of_curve(lambda entry, measure: CORPORA.axes(entry)),
            labels=of_curve(lambda entry, measure: pipeline.labels(CORPORA.origin(entry))),
            seeds=pipeline.seeds,
        ),
    shell:
        JOB


targets.add(files_of(rules.article_drawing, figure=list(DRAWINGS)))
targets.add(files_of(rules.article_curve, figure=list(CURVES)))
if DRAWINGS:
    targets.add(rules.readable_by_drawings.output)
