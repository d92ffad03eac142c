"""The route that `LogisticRegression` takes when there is an L1 penalty.

Read `steps` first. Each step finds the weights that are `candidates` to move, and
minimises over them alone: with the `curvature` of J as a matrix if they are few, and
otherwise through a `working_set` and a rough inverse of the Hessian on its `face`.
"""
