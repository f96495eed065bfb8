"""The gate's decision, on the standard library of Python 3.9 alone.

`gate` calls `decide.decide`, and the DeepEval and Ragas exports embed this package unchanged. So it imports only by
relative names, and outside itself only `errors`, `findings`, `identity` and `wording`.
"""
