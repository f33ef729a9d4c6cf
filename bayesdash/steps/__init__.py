"""The graph of steps that worked solutions, answer keys and the checker all read."""
