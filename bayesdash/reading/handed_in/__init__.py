"""What students hand in: a zip or a folder of files, read as text. No code is ever run."""
