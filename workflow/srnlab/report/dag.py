"""Laying out the graph of rules, one row a rule, with its inputs as arcs on the left."""

from collections.abc import Sequence
from typing import Any

ROW, LEFT = 22, 130  # in pixels


def dag_layout(rules: Sequence[tuple[str, list[str]]]) -> dict[str, Any]:
    """`rules` lists each rule with those that it reads. Rows go by paper, then by depth."""
    reads = dict(rules)

    def depth(rule: str) -> int:
        return 1 + max(map(depth, reads[rule]), default=0)

    families = list(dict.fromkeys(rule.partition("_")[0] for rule in reads if "_" in rule))
    order = sorted(reads, key=lambda r: ([*families, r].index(r.partition("_")[0]), depth(r)))
    y = {rule: (number + 0.5) * ROW for number, rule in enumerate(order)}
    arcs = [
        {
            "start": y[source],
            "end": y[rule],
            "bulge": LEFT - min(LEFT * 1.25, 14 + abs(y[rule] - y[source]) / 2.5),
        }
        for rule in order
        for source in reads[rule]
    ]
    nodes = [{"name": rule, "y": y[rule], "reads": reads[rule]} for rule in order]
    return {"nodes": nodes, "arcs": arcs, "left": LEFT, "height": ROW * len(order)}
