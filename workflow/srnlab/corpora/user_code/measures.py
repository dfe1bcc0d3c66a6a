"""The job that gives each network of a block to the user's own measures."""

from srnlab.config.calls import Call
from srnlab.corpora.user_code.inputs import scope_of
from srnlab.corpora.user_code.mistakes import blaming
from srnlab.corpora.user_code.processes import end_user_processes, in_user_process
from srnlab.corpora.user_code.record import MeasuredBlock
from srnlab.corpora.user_code.scoring import score
from srnlab.engine.history import NOT_DIVERGED
from srnlab.jobs.files import Files
from srnlab.store.cache import stored_network
from srnlab.store.networks import read_block


def run(
    files: Files, study: str, measures: dict[str, Call], seeds: int, depends_on: str | None
) -> None:
    """`depends_on` is a hash, and only there to rerun the job."""
    block = files.input("networks")
    networks = {
        outcome.seed: stored_network(outcome, f"corpora/{study}", block)
        for outcome in read_block(block).outcomes
        if outcome.status in NOT_DIVERGED and outcome.seed < seeds
    }
    scores, failed, scope = {}, {}, scope_of(files)
    for name, call in measures.items():
        with blaming(study, f"measures.{name}"):
            found, failed[name] = in_user_process(score, call, list(networks.items()), scope)
        scores[name] = dict(zip(networks, found, strict=True))
    end_user_processes()
    record = MeasuredBlock(scores=scores, failed=failed)
    files.output("scores").write_text(record.model_dump_json() + "\n", "utf-8")
