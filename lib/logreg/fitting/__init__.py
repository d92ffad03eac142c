"""The engine: all that makes a fit safe and fast, and that no chapter derives.

A `problem` is the core's objective with the L1 penalty added. It runs the core's own
lines on one chunk of X at a time (`design`), in safe `units`, on several threads
(`parallel`). `routes` then picks a method, by their `costs`:

- `newton`, with the exact `hessian`, when that is cheap, and as a last resort.
- Otherwise `quasi_newton`, which is L-BFGS, or under L1 `truncated_newton`. Both lean
  on a `preconditioner` made of sampled `blocks`.

Under L1 both Newton methods take the same step, to the minimum of a quadratic within
one `orthant`. Every run ends by `stopping`'s rule.

There are two ways in. `penalised` follows a path of strengths, of which one fit is
the shortest, and `sharing` tidies huge dependent columns. `likelihood` fits without
a penalty, so it must also rule out `collinearity` and `separation`.

Sources
-------
- Andrew and Gao (2007), Scalable training of L1-regularized log-linear models.
- Friedman, Hastie and Tibshirani (2010), Regularization paths for generalized linear
  models via coordinate descent: warm starts and working sets.
- Konis (2007), on linear programs that detect separation.
- Nocedal and Wright (2006), Numerical Optimization: L-BFGS, truncated Newton, line
  searches and active sets.
"""
