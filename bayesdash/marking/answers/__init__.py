"""Answers as people write and paste them. They are parsed, and never run as code."""
