"""Marking answers: what each question expects, and what each known mistake gives."""
