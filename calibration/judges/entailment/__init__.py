"""A judge that needs no key: a small entailment model checks each sentence against the passages."""
