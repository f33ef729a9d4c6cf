"""The Check page, which works on the marking."""
