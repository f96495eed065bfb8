"""Thresholds in the forms that DeepEval, Ragas and promptfoo take."""
