"""What the figures of the controls share."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from srnlab.plotting.charts import dots, networks_note
from srnlab.plotting.style import BLUE, GREY, RED, SHADE

BARS = "Bars are 95% confidence intervals over networks."
CUES = {"forward": "F", "backward": "B"}
STATES: dict[str, dict[str, Any]] = {
    "trained": {"color": BLUE},
    "untrained": {"color": GREY, "marker": "s", "mfc": "white"},
}


def counts(summary: pd.DataFrame) -> str:
    trained, untrained = (summary[summary.state == state] for state in STATES)
    return (
        f"Trained: {networks_note(trained, 'task') if len(trained) else 'none usable'}. "
        f"Untrained: {networks_note(untrained)} a task."
    )


def cases_in(rows: pd.DataFrame) -> list[tuple[str, str]]:
    return list(rows[["task", "direction"]].drop_duplicates().itertuples(index=False, name=None))


def short_title(task: str, way: str) -> str:
    return f"{task.capitalize()} networks" if task == way else f"{task.capitalize()}, {way}"


def case_labels(rows: pd.DataFrame) -> pd.Series:
    return rows.task + "\n" + rows.direction.map(CUES) + " cues"


def by_state(ax: Axes, rows: pd.DataFrame, label: pd.Series) -> None:
    """Draw trained and untrained side by side for each distinct label, with any published value."""
    place = {name: number for number, name in enumerate(label.unique())}
    for number in range(1, len(place), 2):
        ax.axvspan(number - 0.5, number + 0.5, color=SHADE, linewidth=0, zorder=-1)
    x = label.map(place).astype(float)
    for (state, style), shift in zip(STATES.items(), (-0.22, 0.22), strict=True):
        shown, at = rows[rows.state == state], x[rows.state == state] + shift
        if "predicted_low" in rows:
            ax.vlines(
                at, shown.predicted_low, shown.predicted_high, color=style["color"], linewidth=0.6
            )
            ax.vlines(at, shown.low, shown.high, color=style["color"], linewidth=2.4)
        dots(ax, at, shown, label=state, **style)
    if "published" in rows and (known := rows.published.notna()).any():
        ends = x[known] - 0.4, x[known] + 0.4
        ax.hlines(rows.published[known], *ends, color=RED, zorder=1, label="published")
    ax.set_xticks(range(len(place)), list(place))
    ax.set_xlim(-0.5, len(place) - 0.5)
