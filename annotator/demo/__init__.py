"""A study to look round: an invented shop, with simulated reviewers and judges."""
