"""Drawing answers for review, and giving them to reviewers as tasks."""
