"""The general kernel: batches of examples, forward and back through a window of steps at a time."""

from typing import Any

import numpy as np

from srnlab.engine.activations import called, inlined
from srnlab.engine.batched.cells import step_back, step_forward
from srnlab.engine.batched.memory import LOSS, ONE, Marks, Plan, Work
from srnlab.engine.batched.outputs import loss_and_gradient, winner
from srnlab.engine.batched.product import at, get, multiply, put, transposed
from srnlab.engine.batched.update import refresh, update
from srnlab.engine.corpus import Steps
from srnlab.engine.layout import LANES
from srnlab.engine.vectors import zeros


@inlined
def _take(
    plan: Plan, work: Work, marks: Marks, steps: Steps, order: np.ndarray, first: int, count: int
) -> None:
    """Sort some examples from long to short, and set their first states."""
    for number in range(count):
        start = steps.starts[order[first + number]]
        length, place = steps.starts[order[first + number] + 1] - start, number
        while place and marks.length[place - 1] < length:
            marks.first[place], marks.length[place] = (
                marks.first[place - 1],
                marks.length[place - 1],
            )
            place -= 1
        marks.first[place], marks.length[place], marks.is_right[number] = start, length, 1
        if not plan.carry_state:
            marks.answer[number] = -1
            for unit in range(0, plan.padded, LANES):
                put(work.after, number, LANES + unit, get(work.start, 0, unit))
                put(work.saved, number, unit, get(work.start, 1, unit))


@inlined
def _is_among(steps: Steps, place: int, answer: int) -> bool:
    right = steps.answers[place]
    for member in range(steps.set_starts[right], steps.set_starts[right + 1]):
        if steps.set_members[member] == answer:
            return True
    return not right


@called
def _forward(
    plan: Plan,
    work: Work,
    marks: Marks,
    numbers: np.ndarray,
    steps: Steps,
    running: int,
    begin: int,
    end: int,
    learn: bool,
) -> int:
    """Go through the steps of one window. Give the first that has a target, or `end` for none."""
    row, first_scored = plan.batch, end
    last: Any = np.int64(0)  # a literal 0 would have the functions below compiled twice
    for t in range(begin, end):
        while marks.length[running - 1] <= t:
            running -= 1
        marks.first_row[t - begin] = row
        needs_outputs = first_scored < end
        for example in range(running):
            for unit in range(LANES, LANES + plan.padded, LANES):
                put(work.before, row + example, unit, get(work.after, last + example, unit))
            place = marks.first[example] + t
            if steps.targets[place] >= 0 if learn else steps.answers[place] > 0:
                first_scored, needs_outputs = min(first_scored, t), True
            needs_outputs |= marks.is_cue[steps.inputs[place]] > 0
        inner = 1 if t == 0 and plan.starts_at_zero else 1 + plan.hidden
        multiply(
            at(work.gate_values, row, 0),
            at(work.before, row, ONE),
            np.int64(1),
            at(work.recurrent, 0, 0),
            running,
            inner,
            plan.gates,
            np.bool_(False),
        )
        for example in range(running):
            heard = marks.heard[row + example] = marks.answer[example]
            marks.answer[example] = -1
            step_forward(
                plan,
                work,
                row + example,
                last + example,
                steps.inputs[marks.first[example] + t],
                heard,
            )
        if needs_outputs:
            multiply(
                at(work.output_values, row, 0),
                at(work.after, row, ONE),
                np.int64(1),
                at(work.output, 0, 0),
                running,
                1 + plan.hidden,
                plan.padded_outputs,
                np.bool_(False),
            )
            for example in range(running):
                place = marks.first[example] + t
                answer, is_cue = steps.targets[place], marks.is_cue[steps.inputs[place]]
                if not learn or (is_cue and (answer < 0 or not plan.teacher)):
                    answer = winner(plan, work, row + example)
                if is_cue:
                    marks.answer[example] = answer
                if learn:
                    numbers[LOSS] += loss_and_gradient(
                        plan, work, row + example, steps.targets[place]
                    )
                elif not _is_among(steps, place, answer):
                    marks.is_right[example] = 0
        last, row = row, row + running
    marks.first_row[end - begin] = row
    return first_scored


@called
def _backward(
    plan: Plan, work: Work, marks: Marks, steps: Steps, begin: int, end: int, first_scored: int
) -> None:
    """Add the gradient of one window's loss."""
    scored, stop = marks.first_row[first_scored - begin], marks.first_row[end - begin]
    adds, along, width = np.bool_(True), np.int64(1), work.after.shape[1]
    for unit in range(0, plan.padded, LANES):
        for row in range(scored):
            put(work.d_after, row, unit, zeros(1, 1))
        for example in range(plan.batch):
            put(work.d_cells, example, unit, zeros(1, 1))
    errors = at(work.output_values, scored, 0)
    multiply(
        at(work.d_after, scored, 0),
        errors,
        along,
        at(work.output_back, 0, 0),
        stop - scored,
        plan.outputs,
        plan.padded,
        not adds,
    )
    multiply(
        at(work.d_output, 0, 0),
        transposed(work.after, scored, ONE),
        width,
        errors,
        1 + plan.hidden,
        stop - scored,
        plan.padded_outputs,
        adds,
    )
    for t in range(end - begin - 1, -1, -1):
        row, last = marks.first_row[t], marks.first_row[t - 1] if t else 0
        running = marks.first_row[t + 1] - row
        for example in range(running):
            symbol = steps.inputs[marks.first[example] + begin + t]
            step_back(
                plan,
                work,
                row + example,
                last + example,
                example,
                symbol,
                marks.heard[row + example],
            )
        if t:
            multiply(
                at(work.d_after, last, 0),
                at(work.gate_values, row, 0),
                along,
                at(work.recurrent_back, 0, 0),
                running,
                plan.gates,
                plan.padded,
                adds,
            )
    multiply(
        at(work.d_recurrent, 0, 0),
        transposed(work.before, plan.batch, ONE),
        width,
        at(work.gate_values, plan.batch, 0),
        1 + plan.hidden,
        stop - plan.batch,
        plan.gates,
        adds,
    )


@inlined
def _pass_states_on(plan: Plan, work: Work, marks: Marks, steps_taken: int) -> None:
    """Make the states after a window those from which the next one starts."""
    last = marks.first_row[steps_taken - 1]
    for example in range(marks.first_row[steps_taken] - last):
        for unit in range(0, plan.padded, LANES):
            put(work.after, example, LANES + unit, get(work.after, last + example, LANES + unit))
            put(work.saved, example, unit, get(work.saved, last + example, unit))


def present(
    plan: Plan,
    work: Work,
    marks: Marks,
    numbers: np.ndarray,
    steps: Steps,
    order: np.ndarray,
    learn: bool,
) -> int:
    """Learn from the examples in `order`, or else count those that come out wholly right.

    The examples of a stream follow one another, so there a batch is so many windows in turn.
    """
    at_once = 1 if plan.carry_state else plan.batch
    right, waiting, is_fresh = 0, 0, False
    for first in range(0, len(order), at_once):
        count = min(at_once, len(order) - first)
        _take(plan, work, marks, steps, order, first, count)
        longest = marks.length[0]
        for begin in range(0, longest, plan.window):
            if not is_fresh:
                refresh(plan, work)
                is_fresh = True
            end = min(begin + plan.window, longest)
            first_scored = _forward(plan, work, marks, numbers, steps, count, begin, end, learn)
            if learn and first_scored < end:
                _backward(plan, work, marks, steps, begin, end, first_scored)
                waiting += count
            is_last = end == longest and first + count == len(order)
            if waiting and (waiting == plan.batch or is_last or not plan.carry_state):
                update(plan, work, numbers, waiting)
                waiting, is_fresh = 0, False
            _pass_states_on(plan, work, marks, end - begin)
        for example in range(count):
            right += marks.is_right[example]
    return right
