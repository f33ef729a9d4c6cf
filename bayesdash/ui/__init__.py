"""What the pages share: the visitor's state, controls, and plain text."""
