"""Made-up tables with a known truth. Run this file to measure the coverage in full."""

import sys

import numpy as np
import pandas as pd

from logreg import analysis, sigmoid

REGIONS = {1: 0.0, 2: 0.9, 3: -0.5, 4: 0.6, 5: -0.2}
CODES = dict(enumerate([0, 0.8, -0.6, 0.5, -0.3, 0.9, -0.8, 0.2], start=1))
RARE = {"north": 0.0, "south": 0.9, "east": -0.5, "west": 0.6, "isles": -4.0}
# Each scenario's rows, the bend in u, the codes' effects, and how z goes missing.
SCENARIOS = {
    "gaps at random, strong bend, 5 codes": (1000, 0.8, REGIONS, "at random"),
    "gaps that follow x and y, mild bend, 8 codes": (1000, 0.15, CODES, "by x and y"),
    "gaps in three columns, 300 rows, 5 codes": (300, 0.5, REGIONS, "everywhere"),
    "gaps at random, strong bend, 4,000 rows": (4000, 0.8, REGIONS, "at random"),
    "gaps in four columns, a rare level, 400 rows": (400, 0.5, RARE, "region too"),
}


def labelled(table, z, rng):
    return table.assign(y=np.where(rng.random(len(z)) < sigmoid(z), "yes", "no"))


def surveyed(table, target="y", **kinds):
    return analysis.survey(table, analysis.take_labels(table, target)[0], kinds)


def explained(table, target="y", **kinds):
    data = surveyed(table, target, **kinds)
    found = analysis.explain(data.X, data.y, data.kinds)
    return found.coefficients, " ".join(data.notes + found.notes)


def trial(seed, n, bend, codes, gaps):
    """Whether each interval covers the truth. x has no effect, but follows z."""
    rng = np.random.default_rng(seed)
    z, u, noise = rng.normal(size=(3, n))
    table = pd.DataFrame({"x": 0.7 * z + 0.7 * noise, "z": z, "u": u})
    shares = [0.235] * 4 + [0.06] if codes is RARE else None
    table["region"] = rng.choice(list(codes), n, p=shares)
    table["plan"] = np.where(rng.random(n) < sigmoid(z - 1), "plus", "basic")
    effects = {
        "x": lambda x: 0 * x,
        "z": lambda z: 1.2 * z,
        "u": lambda u: 0.3 * u + bend * u**2,
        "region": lambda region: codes[region],
        "plan": lambda plan: 0.5 * (plan == "plus"),
    }
    score = sum(table[name].map(effect) for name, effect in effects.items()) - 1.2
    table = labelled(table, score, rng)
    chance = sigmoid(table["x"] + (table["y"] == "yes") - 1.4)
    gappy = {
        "everywhere": ["z", "u", "plan"],
        "region too": ["z", "u", "plan", "region"],
    }
    for name in gappy.get(gaps, ["z"]):
        share = {"at random": 1 / 3, "by x and y": chance}.get(gaps, 0.2)
        table[name] = table[name].mask(rng.random(n) < share)

    covered = []
    coefficients, notes = explained(table)
    for term, row in coefficients.loc["yes"].drop("intercept").iterrows():
        name, _, level = term.partition(" = ")
        if level:
            read = str if level.isalpha() else float
            other = row["comparison"].removeprefix("against ")
            truth = effects[name](read(level)) - effects[name](read(other))
        else:  # the slope of the best straight line, in case a bend was missed
            x = table[name].dropna()
            truth = np.polyfit(x, x.map(effects[name]), 1)[0]
        name = level if level == "isles" else name
        holds = row["ci_low"] <= truth <= row["ci_high"]
        covered.append((seed, "(separation)" in notes, name, holds))
    return covered


def coverage(scenario, trials):
    found = [pair for seed in range(trials) for pair in trial(seed, *scenario)]
    return pd.DataFrame(found, columns=["table", "separated", "column", "covered"])


if __name__ == "__main__":
    for title, scenario in SCENARIOS.items():
        found = coverage(scenario, int(sys.argv[1]))
        if RARE in scenario:  # only the tables in which the rare level has no event
            found = found[found["separated"]]
        shares = found.groupby("column")["covered"].mean().round(3).to_dict()
        print(title, len(found), round(found["covered"].mean(), 3), shares, flush=True)
