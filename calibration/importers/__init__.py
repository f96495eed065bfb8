"""Files that were not written for judgeproof: other tools' results, and people's own tables."""
