"""One student's answers against the key: which causes give them, and the verdicts."""
