"""The job that has a function of the user's draw a figure of the article."""

from pathlib import Path

from matplotlib.figure import Figure

from srnlab.config.calls import Call, Definition
from srnlab.corpora.user_code.calling import function_of
from srnlab.corpora.user_code.inputs import scope_of
from srnlab.corpora.user_code.mistakes import CodeError, blaming_key
from srnlab.corpora.user_code.processes import end_user_processes, in_user_process
from srnlab.corpora.user_code.scoring import seed_global_generators
from srnlab.jobs.figures import Caption, write_captions
from srnlab.jobs.files import Files
from srnlab.plotting import style
from srnlab.store.scope import Scope, reading_only

_MOST_INCHES = 40  # of a side


def _draw(call: Call, scope: Scope, png: Path, pdf: Path) -> None:
    """This runs in the user's process, with matplotlib's settings as the user's code left them."""
    seed_global_generators(0)
    with reading_only(scope), function_of(call) as draw:
        figure = draw()
        if not isinstance(figure, Figure):
            raise CodeError(
                f"{draw.place} returned {type(figure).__name__}. It must return a matplotlib "
                "Figure, such as `ax.figure` or `plt.gcf()`."
            )
        if not figure.axes and len(figure.get_children()) < 2:
            raise CodeError(f"{draw.place} returned an empty figure")
        if max(figure.get_size_inches()) > _MOST_INCHES:
            raise CodeError(
                f"{draw.place} returned a figure of over {_MOST_INCHES} inches. `figsize` counts "
                "in inches, and not in pixels."
            )
        style.save(figure, png, pdf)


def run(
    files: Files,
    figure: str,
    title: str,
    call: Call,
    definition: Definition,
    depends_on: str | None,
) -> None:
    """`depends_on` is a hash, and only there to rerun the job."""
    png, pdf = files.output("figure").absolute(), files.output("figure_pdf").absolute()
    with blaming_key(f"article.figures.{figure}.draw"):
        in_user_process(_draw, call, scope_of(files), png, pdf)
    end_user_processes()
    file = files.checksums.name_of(files.final_outputs["figure"])
    write_captions(files, [Caption(file, title, definition.sentence, code=definition.name)])
