"""Filling in the settings of a corpus that are left as `auto`."""

from collections.abc import Mapping, Sequence
from typing import Any

from srnlab.engine.symbols import BLANK

AUTO = "auto"

Written = Mapping[str, Any]  # an entry's settings before they are checked


def with_auto_filled(written: Written, cells: Sequence[Written] = ()) -> dict[str, Any]:
    """Choose by the task, the architecture and the optimizer.

    The last two count for all the `cells` of a grid at once, so that an axis changes what it names
    and nothing else.
    """
    together = [written, *cells]
    is_gated = any(each["architecture"] in ("gru", "lstm") for each in together)
    adam_words = ("adam", AUTO) if is_gated else ("adam",)
    has_adam = any(each["optimizer"] in adam_words for each in together)
    has_written_clip = any(each["gradient_clip"] != AUTO for each in together)

    task = written["task"] or "aligned"
    gives_features = written["codes"] and task != "classify"
    needs_clip = is_gated or task != "aligned"
    clips_gradient = needs_clip and (is_gated or has_adam)
    clips_errors = needs_clip and not clips_gradient and not has_written_clip
    chosen = {
        "hidden_units": 64 if is_gated and task == "transduce" else 20,
        "test_examples": 1000 if is_gated else 100,
        "optimizer": "adam" if is_gated else "sgd",
        "batch_size": 16 if has_adam else 1,
        "feedback": "teacher" if is_gated and task == "transduce" else "none",
        "output_activation": "linear" if task == "aligned" or gives_features else "softmax",
        # Errors add up over the steps of a long answer.
        "learning_rate": 0.003 if task == "transduce" and not (is_gated and has_adam) else 0.01,
        "gradient_clip": 1 if clips_gradient else None,
        "error_clip": 1 if clips_errors else None,
        "max_epochs": 300,  # a long stream gets more, once its length is known
        "target_accuracy": None if task == "predict" else 1,
    }
    filled = {**written, **{key: chosen[key] for key in chosen if written[key] == AUTO}}
    is_treebank = str(written.get("file")).lower().endswith(".conllu")
    is_tagging = is_treebank and task == "aligned" and written["symbols"] != "characters"
    if is_tagging and written["no_target"] is None:
        filled["no_target"] = BLANK  # for the words whose tag is missing
    return filled
