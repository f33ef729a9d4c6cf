"""A class's points: the scheme, what a person decides, and the grades that go out."""
