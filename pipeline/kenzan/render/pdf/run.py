"""What one run of either engine gave."""

from dataclasses import dataclass, field


@dataclass
class Run:
    """Lines are those of the engine's source; line 0 is a fault that it did not place in the book."""

    pdf: bytes | None = None
    # Why there is no PDF, and at which line. Only the first fault is told, since those after it may be its echoes.
    error: str = ""
    line: int = 0
    # The line of each box that is too wide, and by how many points.
    overfull: list[tuple[int, float]] = field(default_factory=list)
    missing: set[str] = field(default_factory=set)
