"""What `LogisticRegression.fit` does with the objective and the solvers.

Read `optimum` first: it reaches the minimum or says why it cannot.

- Whether a minimum exists: `collinearity`, `separation`, `separation_program`.
- Which solver runs, and until when: `default`, `costs`, `stopping`, `progress`.
- Huge dependent columns under a penalty: `sharing`.
- Speed on large data: `rehearsal`, `preconditioner`, `blocks`, `guide`.
- The L1 penalty: the package `l1`.
"""
