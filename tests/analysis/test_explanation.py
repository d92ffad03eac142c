"""What goes with the outcome: each trap has a known truth."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from statsmodels.stats.outliers_influence import variance_inflation_factor

from analysis.trials import REGIONS, SCENARIOS, coverage, explained, labelled
from logreg import datasets, logit
from logreg.analysis import estimates
from logreg.analysis.bends import score_tests
from logreg.analysis.redundancy import inflation


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def normal(rng, n, *names):
    return pd.DataFrame(rng.normal(size=(n, len(names))), columns=names)


def covers(row, truth):
    return row["ci_low"] < truth < row["ci_high"]


def test_intervals_cover_with_gaps_bends_and_codes():
    small = [scenario for scenario in SCENARIOS.values() if scenario[0] in (300, 1000)]
    found = pd.concat(coverage(scenario, 3) for scenario in small)
    assert len(found) > 90
    assert found["covered"].mean() >= 0.92


def test_intervals_cover_with_gaps_and_a_level_that_has_no_events():
    found = coverage(SCENARIOS["gaps in four columns, a rare level, 400 rows"], 4)
    separated = found[found["separated"]]
    assert separated.query("column == 'isles'")["covered"].tolist().count(True) >= 2
    assert separated["covered"].mean() >= 0.92


def test_a_clean_table_agrees_with_statsmodels_on_every_row():
    table = datasets.load_default()
    X = table[["balance", "income"]].assign(student=1.0 * (table["student"] == "Yes"))
    fit = sm.Logit(table["default"] == "Yes", sm.add_constant(X - X.median())).fit(
        disp=0
    )
    ours = explained(table, "default")[0].loc["Yes"]
    ours = ours.loc[["intercept", "balance", "income", "student = Yes"]]
    assert_allclose(ours["coef"], fit.params, rtol=1e-6)
    assert_allclose(ours[["ci_low", "ci_high"]], fit.conf_int(), rtol=1e-5)
    assert ours["comparison"].tolist()[1:] == ["per 500", "per 10,000", "against No"]


def test_gaps_in_a_confounder_do_not_bias_the_students(rng):
    table = datasets.load_default()
    table["balance"] = table["balance"].mask(rng.random(len(table)) < 0.3)
    found, said = explained(table, "default")
    student = found.loc["Yes", "student = Yes"]
    assert student["odds_ratio"] == pytest.approx(0.52, abs=0.12)
    assert covers(student, np.log(0.52))
    assert "multiple imputation" in said


@pytest.mark.parametrize("lost", [(0.85, 0.85), (0.85, 0.1)])
def test_a_confounder_that_is_mostly_missing_is_still_held_fixed(rng, lost):
    table = normal(rng, 1200, "x", "z")
    table = labelled(table.assign(x=table["x"] + table["z"]), 1.5 * table["z"], rng)
    table.loc[rng.random(1200) < np.where(table["y"] == "yes", *lost), "z"] = np.nan
    found = explained(table)[0].loc["yes"]
    assert covers(found.loc["x"], 0)
    assert covers(found.loc["z"], 1.5)


def test_a_copy_of_a_bent_column_leaves_the_curve_whole(rng):
    table = normal(rng, 800, "years")
    table = labelled(table, table["years"] ** 2 - 1, rng)
    found, said = explained(table.assign(months=12 * table["years"]))
    assert "term 'months'" in said
    assert len(found.query("column == 'years'")) == 4
    pd.testing.assert_frame_equal(found, explained(table)[0])


def test_complete_separation_by_a_few_columns_keeps_them_fixed(rng):
    table = normal(rng, 40, "x", "bystander", "other")
    table["bystander"] += 2 * table["x"]
    found, said = explained(table.assign(y=table["x"] > 0))
    assert "Firth's method is used" in said
    assert covers(found.loc["True", "bystander"], 0)
    assert found.loc[("True", "x"), "ci_low"] > 0


def test_a_bend_is_named_and_modelled(rng):
    table = normal(rng, 4000, "x", "u")
    z = -1.5 + 1.2 * table["x"] + 0.8 * table["u"] ** 2
    found, said = explained(labelled(table, z, rng))
    assert "bend in column 'u'." in said
    assert covers(found.loc["yes", "x"], 1.2)
    curve = found.loc["yes"].drop(["intercept", "x"])
    at = curve.index.str.removeprefix("u = ").astype(float)
    middle = float(curve["comparison"].iloc[0].removeprefix("against "))
    errors = (curve["coef"] - 0.8 * (at**2 - middle**2)) / curve["std_err"]
    assert errors.abs().max() < 2.64  # 95% for the six together
    assert curve["or_low"].iloc[[0, -1]].min() > 10


def test_a_curve_stays_finite_where_one_class_never_occurs(rng):
    table = pd.DataFrame({"income": rng.gamma(3, 25, 3000)})
    z = np.where(table["income"] < 70, -50, np.minimum(table["income"] / 10 - 11, 0))
    found, said = explained(labelled(table, z, rng))
    assert "bend in column 'income'" in said
    assert (found["ci_high"] - found["ci_low"]).max() < 10


@pytest.mark.parametrize(("codes", "words"), [(5, "as categories"), (15, "bend in")])
def test_codes_are_not_a_slope(rng, codes, words):
    table = pd.DataFrame({"region": rng.integers(1, codes + 1, 3000)})
    table = labelled(table, 2 * (table["region"] % 5 + 1).map(REGIONS), rng)
    found, said = explained(table)
    assert len(found) == codes
    assert words in said
    assert len(explained(table[table["region"] < 3], region="number")[0]) == 2


def test_twin_indicators_are_dropped_by_name(rng):
    table = pd.DataFrame(rng.choice(["yes", "no"], (800, 2)), columns=["backup", "tv"])
    offline = rng.random(800) < 0.3
    table[offline] = "no internet"
    table["internet"] = np.where(offline, "no", "yes")
    found, said = explained(labelled(table, 0.5 + np.log(0.1) * offline, rng))
    assert "'backup = no internet' and 'tv = no internet'" in said
    assert covers(found.loc["yes", "internet = no"], np.log(0.1))


def test_imputation_does_not_hide_a_copy(rng):
    table = normal(rng, 300, "years", "other")
    table = labelled(table.assign(months=12 * table["years"]), table["years"], rng)
    table.loc[:30, ["years", "months"]] = np.nan
    found, said = explained(table)
    assert "term 'months'" in said
    assert covers(found.loc["yes", "years"], 1)


def test_separation_keeps_every_interval_however_large_the_table(monkeypatch):
    table = datasets.load_endometrial()
    found, said = explained(table, "HG")
    firth = logit("HG ~ NV + PI + EH", table, firth=True).summary(method="profile")
    limits = ["coef", "ci_low", "ci_high"]
    assert_allclose(found[limits][1:], firth[limits][1:], rtol=1e-4)
    assert "(separation) by term 'NV'" in said

    monkeypatch.setattr(estimates, "FIRTH_WORK", 0)
    weak, said = explained(table, "HG")
    assert "weak L2 penalty" in said
    assert ((weak["coef"] - found["coef"]).abs() < found["std_err"] / 2).all()
    assert (weak["std_err"] / found["std_err"]).between(0.8, 1.25).all()


def test_a_tick_and_a_mostly_blank_column_are_not_imputed(rng):
    table = normal(rng, 1000, "days")
    table["days"] = table["days"].where(rng.random(1000) < 0.02)
    table["ticked"] = np.where(rng.random(1000) < 0.5, "x", None)
    found, said = explained(labelled(table, 1.0 * table["ticked"].notna(), rng))
    assert "to impute columns 'days' and 'ticked'" in said
    assert covers(found.loc["yes", "ticked is missing"], -1)


def test_each_of_three_classes_is_fitted_against_the_commonest(rng):
    x = rng.normal(size=1500)
    scores = np.column_stack([x, 1 + 0 * x, -x]) + rng.gumbel(size=(1500, 3))
    found, said = explained(pd.DataFrame({"x": x, "y": scores.argmax(axis=1)}))
    assert "against '1'" in said
    assert covers(found.loc["0", "x"], 1)
    assert covers(found.loc["2", "x"], -1)


@pytest.mark.parametrize(("d", "words"), [(25, "too many"), (12, "every row's")])
def test_columns_that_cannot_be_held_fixed_are_taken_alone(rng, d, words):
    table = normal(rng, 40, *map(str, range(d)))
    table["y"] = table[["0", "1", "2"]].sum(axis=1) > 0
    found, said = explained(table)
    assert words in said
    assert found["comparison"].str.endswith("unadjusted").all()
    alone = sm.Logit(table["y"], sm.add_constant(table["0"])).fit(disp=0)
    assert found.loc[("True", "0"), "coef"] == pytest.approx(alone.params["0"])
    assert np.isfinite(found[["ci_low", "ci_high"]]).all(axis=None)


def test_the_score_test_and_inflation_agree_with_statsmodels(rng):
    X = rng.normal(size=(300, 3)) @ rng.normal(size=(3, 3))
    A, y = sm.add_constant(X), pd.Series(rng.random(300) < 0.4)
    fit = sm.GLM(1.0 * y, A, sm.families.Binomial()).fit()
    (ours,) = score_tests(A, [np.column_stack([X**2, X[:, 0]])], y, fit.mu)
    assert ours == pytest.approx(np.ravel(fit.score_test(exog_extra=X**2)[1])[0])
    factors = [variance_inflation_factor(A, j) for j in (1, 2, 3)]
    assert_allclose(list(inflation(X, np.array(list("abc"))).values()), factors)
