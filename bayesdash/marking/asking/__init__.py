"""Questions: what can be asked, and how it is written."""
