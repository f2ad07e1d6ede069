"""The one way in which the generator turns a protocol down."""


class Unsupported(Exception):
    """Says what cannot be generated, and what to do about it."""
