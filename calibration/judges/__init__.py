"""Judges that judgeproof runs itself."""
