"""Why a formula could not be turned into a claim."""

from kenzan.source import Span


class Unreadable(Exception):
    """Notation that we do not understand. The step is `unchecked`."""

    code = "notation"

    def __init__(self, message: str, span: Span | None = None, *hints: str) -> None:
        super().__init__(message)
        self.message = message
        self.span = span
        self.hints = hints


class Unknown(Unreadable):
    """A symbol that was neither declared nor defined."""

    code = "unknown"


class Misshapen(Unreadable):
    """Shapes or index ranges that cannot go together. The step is `refuted`."""

    code = "shape"


class WrongRange(Misshapen):
    """An index that runs over another size than the slot that it stands in."""


class NoOperand(Unreadable):
    """An operator with nothing to act on, which in a definition makes it the definition of an operator."""
