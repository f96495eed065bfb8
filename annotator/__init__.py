"""The judgeproof app: commands, store, review rules and pages. It has no public Python interface."""
