"""Improving a judge from the answers on which it and people disagree."""
