"""Three questions beyond Kirov & Frank, each answered with a figure: `python follow_up.py`.

Run it in a folder where the pipeline has run. It writes its figures there.
"""

from pathlib import Path

import numpy as np
import pandas as pd

import srnlab
from srnlab import measure, plot

STUDY = "kirov_frank/author/mixed"

# How does the code develop over training?
stages = srnlab.checkpoints(STUDY, seed=3, epochs=[0, 1, 10, 30, 100])
fits = measure.model_fit(stages)
print(fits.pivot(index="seed", columns="model", values="r").rename_axis("epoch").round(2))
bits = measure.packing(stages).rename(columns={"seed": "epoch"}).assign(seed=3)
plot.packing(bits, by="epoch").savefig("development.png")

# How does recall fail under noise, and on strings that are longer than any in training?
networks = srnlab.load_all(STUDY)
errors = pd.concat(
    measure.errors(networks, "mixed", lengths=[6, 11], noise=noise).assign(noise=noise)
    for noise in (0, 0.05, 0.2)
)
print(errors.query("recall == 1").groupby(["length", "noise"]).error.mean().round(2))
plot.errors(errors, by="noise").savefig("failure.png")

# What does a GRU do on the same measures? train_gru.py made its weights.
weights = dict(np.load(Path(__file__).with_name("gru.npz")))
readout = {name: weights.pop(name) for name in ("weight", "bias")}
gru = srnlab.from_torch(weights, readout, inputs="01BF", outputs="01N")
models = {"GRU": gru, "SRN": stages[100]}
print(measure.separation(models).query("delay == 2").round(2))
models["two stores"] = srnlab.machine("independent")
plot.packing(measure.packing(models), by="seed").savefig("gru.png")
