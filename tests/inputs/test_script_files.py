import pytest

from srnlab import InputError
from srnlab.harris_elman.script import PAPER_SCRIPT, paper_script, read_script

PEOPLE = "variables:\n  a: [{name: Al, sex: m}, {name: Bo, sex: f}]\n  b: a\n"


@pytest.fixture
def script(tmp_path):
    def read(text):
        (tmp_path / "script.yaml").write_text(text, "utf-8")
        return read_script(tmp_path / "script.yaml")

    return read


def test_words_stay_words(script):
    read = script("skeleton: say {word} on\nvariables:\n  word: [no, on, 007, null, 1e3, ~, 0.50]")
    assert [instance[1] for instance in read.instances] == [
        "no",
        "on",
        "007",
        "null",
        "1e3",
        "~",
        "0.50",
    ]


def test_constraints_choose_the_instances(script):
    def instances(constraint):
        text = f"skeleton: '{{a.name}} {{b.name}}'\n{PEOPLE}constraints: [{constraint}]"
        return [" ".join(instance) for instance in script(text).instances]

    assert instances("a.sex != b.sex") == instances("a != b") == ["Al Bo", "Bo Al"]
    assert instances("a.sex == b.sex") == ["Al Al", "Bo Bo"]
    assert instances("b.sex == f") == ["Al Bo", "Bo Bo"]


def test_without_classes_each_field_is_one(script):
    read = script(
        "skeleton: go {where} to {what}\nvariables: {where: [up, far out], what: [eat, go, nap]}"
    )
    assert read.classes == {"where": ["far", "out", "up"], "what": ["eat", "nap"]}
    assert (read.left_out, read.items) == (["go"], 27)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_papers_script_saved_on_windows_is_still_the_papers(tmp_path, encoding):
    (tmp_path / "s.yaml").write_text(PAPER_SCRIPT.read_text("utf-8"), encoding, newline="\r\n")
    assert read_script(tmp_path / "s.yaml").digest == paper_script().digest


MANY = ", ".join(map(str, range(100)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            f"skeleton: |\n  hi {{a.name}}\n  and {{c.name}}\n{PEOPLE}",
            "skeleton, line 2: unknown variable 'c'",
        ),
        (
            f"skeleton: hi {{a.nam}}\n{PEOPLE}",
            "line 1: unknown field of a 'nam'. Did you mean 'name'",
        ),
        (f"skeleton: hi {{a}}\n{PEOPLE}", "needs one of its fields: name, sex"),
        (f"skeleton: hi {{a.name\n{PEOPLE}", "line 1: a brace"),
        (
            f"skeleton: hi {{a.name}}\n{PEOPLE}",
            "variables.b: neither the skeleton nor a constraint",
        ),
        (
            f"skeleton: hi {{a.name}}\n{PEOPLE}constraints: [a == b, a.sex != b.sex]",
            "constraint 2 .*no choice",
        ),
        (
            f"skeleton: hi {{a.name}}\n{PEOPLE}constraints: [a.sex = b.sex]",
            "constraint 1 .*write it as",
        ),
        (
            f"skeleton: hi {{a.name}}\n{PEOPLE}constraints: [a.sex == c.sex]",
            "constraint 1 .*unknown variable",
        ),
        (
            "skeleton: hi {a.x}\nvariables: {a: [{x: p}, {y: q}]}",
            "variables.a, value 2: its fields differ",
        ),
        ("skeleton: hi {a}\nvariables: {a: []}", "variables.a: expected a list"),
        (
            "skeleton: hi {a}\nvariables: {a: [p, q]}\nactivations: {a: r}",
            "activations: no instance",
        ),
        (
            "skeleton: hi {a}\nvariables: {a: [p, q]}\nclasses: {c: [r]}",
            "classes.c: unknown word 'r'",
        ),
        ("skeletn: hi there", "Did you mean 'skeleton'"),
        (
            f"skeleton: x {{a}} {{b}} {{c}} {{d}}\nvariables: {{a: [{MANY}], b: a, c: a, d: a}}",
            "variables.c.*500,000",
        ),
        (
            f"skeleton: {'x ' * 30}{{a}} {{b}}\nvariables: {{a: [{MANY}], b: a}}",
            "limit of 200,000 items",
        ),
    ],
    ids=lambda value: value[-25:],
)
def test_a_faulty_script_is_refused_with_the_place(script, text, message):
    with pytest.raises(InputError, match=f"script.yaml.*{message}"):
        script(text)
