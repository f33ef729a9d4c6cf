"""Worked solutions: the steps of a calculation, put into words and tables."""
