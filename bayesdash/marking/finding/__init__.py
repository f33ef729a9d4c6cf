"""Finding the answers in what a student printed or wrote."""
