"""The sheets that a book can be printed on. Lengths are in millimetres."""

from typing import NamedTuple

# The size of the text's type, 10 pt.
EM = 3.528


class Paper(NamedTuple):
    """The sheet, and its margin at the sides and at the head."""

    width: float
    height: float
    side: float
    head: float


PAPERS = {
    "a4": Paper(210, 297, 30, 31),
    "letter": Paper(215.9, 279.4, 33, 29),
    "b5": Paper(182, 257, 22, 26),
    "a5": Paper(148, 210, 17, 22),
}
