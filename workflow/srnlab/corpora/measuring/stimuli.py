"""The job that scores a table of stimuli with one block of networks."""

from srnlab.analysis.stimuli import as_stimuli
from srnlab.engine.history import NOT_DIVERGED
from srnlab.errors import InputError
from srnlab.jobs.files import Files
from srnlab.store.networks import read_block
from srnlab.store.tables import read_table, write_table


def run(files: Files) -> None:
    block, table = read_block(files.input("networks")), read_table(files.input("stimuli"))
    first = block.outcomes[0].network
    stimuli = as_stimuli(table, first.inputs, first.outputs, lambda _, text: InputError(text))
    print(*stimuli.notes, sep="\n")
    write_table(files.output("scores"), stimuli.scores(block.networks(*NOT_DIVERGED)))
