import pytest
import yaml

from srnlab import InputError
from srnlab.config import strict_yaml
from srnlab.config.loading import load_config
from srnlab.jobs import costs
from srnlab.kirov_frank.studies import recall_study

WIDE = """\
# é
seeds: 5
kirov_frank:
  readings:
    printed: null
    wide: {like: printed, hidden_units: 50, learning_rate: 2e-2, target_accuracy: null}
"""


def reading(name="author", **settings):
    inner = ", ".join(f"{key}: {value}" for key, value in settings.items())
    return f"kirov_frank={{readings: {{{name}: {{{inner}}}}}}}"


def fingerprints(*overrides, files=()):
    recall = load_config(files, overrides).kirov_frank
    return {name: recall_study(recall.settings(name), "mixed").fingerprint for name in recall.built}


def author(config):
    return config.kirov_frank.settings("author")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_means_what_it_says_however_it_is_saved(tmp_path, encoding, newline):
    (tmp_path / "c.yaml").write_text(WIDE, encoding, newline=newline)
    config = load_config([tmp_path / "c.yaml"])
    assert [kind.built for kind in config.kinds.values()] == [
        ["author", "wide"],
        ["printed", "fitted"],
        [],
    ]
    wide = config.kirov_frank.known["wide"]
    assert (wide.settings.hidden_units, wide.settings.learning_rate) == (50, 0.02)
    assert (wide.settings.activation, wide.settings.target_accuracy) == ("logistic", None)
    assert (wide.sources["hidden_units"][0], wide.sources["activation"][0]) == ("config", "stated")
    assert wide.fitted == ["weight_range", "recurrent_range"]


def test_no_break_spaces_from_a_web_page_separate_like_spaces(tmp_path):
    (tmp_path / "plain.yaml").write_text(WIDE, "utf-8")
    (tmp_path / "pasted.yaml").write_text(WIDE.replace(" ", "\xa0"), "utf-8")
    plain, pasted = (fingerprints(files=[tmp_path / f"{n}.yaml"]) for n in ("plain", "pasted"))
    assert pasted == plain != fingerprints()


def test_a_name_in_the_wrong_case_gets_its_suggestion():
    with pytest.raises(InputError, match=r"unknown reading 'AUTHOR'\. Did you mean 'author'"):
        load_config(overrides=[reading("wide", like="AUTHOR")])


def test_command_line_values_mean_what_they_say():
    changed = reading(
        train_bias="true", encoding_error="no", target_accuracy="null", max_epochs="1e3"
    )
    config = load_config(
        overrides=["seeds=5", "papers=kirov_frank", changed, reading(held_out_lengths=9)]
    )
    settings = author(config)
    assert (config.general.seeds, len(config.study_names())) == (5, 6)
    assert (settings.train_bias, settings.encoding_error, settings.target_accuracy) == (
        True,
        False,
        None,
    )
    assert (settings.max_epochs, settings.held_out_lengths) == (1000, [9])


def test_a_list_of_mappings_merges_with_the_first_winning():
    text = "{a: &a {x: 1}, b: &b {x: 2, y: 2}, c: {<<: [*a, *b], z: 3}}"
    assert (
        strict_yaml.parse(text, "")["c"]
        == yaml.safe_load(text.replace("1", "'1'").replace("2", "'2'").replace("3", "'3'"))["c"]
    )


def test_the_sweep_keeps_both_readings_and_one_step_cells():
    recall = load_config().kirov_frank
    cells = [cell.settings for _, cell in recall.sweep_cells]
    assert recall.settings("author") in cells
    assert recall.settings("printed") in cells
    assert sum(each.backpropagation == "one_step" for each in cells) == 8
    assert {each.hidden_units for each in cells} == {5, 10, 20, 50, 100}


def test_like_replaces_a_shipped_reading():
    assert author(load_config(overrides=[reading(like="printed")])).activation == "logistic"


def test_another_spelling_of_a_number_changes_no_fingerprint():
    assert fingerprints(reading(learning_rate="1e-2", weight_range=".50")) == fingerprints()


def test_one_reading_does_not_reach_into_the_others():
    before, after = fingerprints(), fingerprints(reading("printed", learning_rate=0.02))
    assert [name for name in before if before[name] != after[name]] == ["printed"]


def test_swapped_values_change_the_fingerprint():
    assert fingerprints(reading(weight_range=0.025, recurrent_range=0.5)) != fingerprints()


def test_the_shipped_sweep_has_thousands_of_networks_in_hundreds_of_jobs():
    recall = load_config().kirov_frank
    assert 3 * recall.section.sweep.seeds * len(recall.cell_names()) >= 3000
    assert 4 * len(recall.cell_names()) < 1000


def test_resources_grow_with_the_work():
    usual, wide = author(load_config()), author(load_config(overrides=[reading(hidden_units=1000)]))
    usual, wide = recall_study(usual, "mixed"), recall_study(wide, "mixed")
    for small, large in (
        (costs.training_cost(usual, "0-19"), costs.training_cost(wide, "0-19")),
        (costs.analysis_cost(usual, "0-19"), costs.analysis_cost(wide, "0-19")),
        (costs.pooling_cost(60), costs.pooling_cost(15_000)),
    ):
        assert large.seconds > 10 * small.seconds
        assert large.megabytes > 10 * small.megabytes


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("seed=5", "unknown key 'seed'. Did you mean 'seeds'"),
        (
            reading(hiden_units=3),
            "readings.author: unknown key 'hiden_units'. Did you mean 'hidden_units'",
        ),
        (reading(learning_rate="0,01"), "learning_rate: '0,01' has a comma"),
        (reading(learning_rate="'0,01'"), "learning_rate: '0,01' has a comma"),
        (reading(learning_rate=".nan"), "learning_rate"),
        (reading(learning_rate="nan"), "learning_rate.*finite"),
        (reading(hidden_units=-3), "hidden_units.*greater than or equal to 1"),
        (reading(hidden_units=2.5), "hidden_units"),
        (reading(hidden_units="1e9"), "hidden_units.*2000"),
        (reading(max_epochs="1.000"), "max_epochs.*ambiguous"),
        (reading(target_accuracy=80), "target_accuracy.*equal to 1"),
        (reading(activation="relu"), "activation.*'tanh' or 'logistic'"),
        (reading(max_length=1000), "max_length.*64"),
        (reading(max_length=40, max_strings=1_000_000), "limit is 10,000,000"),
        (reading(held_out_lengths="[12]"), "held_out_lengths"),
        (reading("../up", like="author"), "'../up' is not a safe folder name"),
        (reading("'<b>'", like="author"), "not a safe folder name"),
        (reading("sweep", like="author"), "'sweep' is a folder of the pipeline's own"),
        (reading("Author", like="author"), "differ only in case"),
        (reading("mine", like="autor"), "mine.like: unknown reading 'autor'"),
        (reading("mine", hidden_units=3), "needs every setting, or `like:`"),
        ("kirov_frank={readings: {a: {like: b}, b: {like: a}}}", "cycle: a → b → a"),
        (
            "kirov_frank={readings: {printd: null}}",
            "unknown reading 'printd'. Did you mean 'printed'",
        ),
        ("kirov_frank={tasks: [mixed], tasks: [forward]}", "duplicate key 'tasks'"),
        ("kirov_frank={tasks: [sideways]}", "kirov_frank.tasks.0"),
        ("kirov_frank={sweep: {grid: {hidden: [1]}}}", "grid.hidden: unknown setting"),
        ("kirov_frank={sweep: {grid: {hidden_units: [0]}}}", "grid.hidden_units"),
        (f"kirov_frank={{sweep: {{grid: {{max_epochs: {list(range(1, 500))}}}}}}}", "450 cells"),
        ("kirov_frank.tasks=mixed", "nested keys in braces"),
        ("kirov_frank=3", "kirov_frank: expected keys and values"),
        ("seeds=true", "seeds"),
        ("seeds=1e7", "seeds.*100000"),
        ("papers=elman", "unknown paper 'elman'"),
        ("papers=[]", "nothing to build"),
        ("corpora={mine: {hidden_units: 3}}", "corpora.mine.file: this key is needed"),
        ("corpora={mine: {file: nowhere.csv}}", "nowhere.csv: cannot be read"),
    ],
)
def test_a_mistake_is_refused_by_name(override, message):
    with pytest.raises(InputError, match=message):
        load_config(overrides=[override])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("seeds: 5\nseeds: 6\n", "line 2: duplicate key 'seeds'"),
        ("kirov_frank:\n\ttasks: [mixed]\n", "line 2.*spaces, not tabs"),
        ("- seeds\n", "key: value"),
        ("a: &a [*a]\n", "nested too deeply"),
        (
            "k0: &k0 [x, x]\n"
            + "".join(f"k{n + 1}: &k{n + 1} [{f'*k{n}, ' * 9}]\n" for n in range(9)),
            "too many",
        ),
        ("#" * 1_000_001, "over the limit of 1 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_file_is_refused_with_its_line(tmp_path, text, message):
    (tmp_path / "c.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        load_config([tmp_path / "c.yaml"])


def test_a_gated_reading_stops_only_the_sweep_whose_shipped_grid_it_does_not_suit():
    gated = "kirov_frank={readings: {author: {architecture: lstm}}}"
    assert "tanh units" in load_config(overrides=[gated]).kirov_frank.why_no_sweep
