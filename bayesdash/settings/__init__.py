"""The settings as people state them, and the frozen values that the core is given."""
