"""Presets, worked steps, mistakes and marking."""
