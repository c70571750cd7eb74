"""What one step asserts, with all that it may assume."""

from dataclasses import dataclass
from typing import Literal

from kenzan.core.build import ONE
from kenzan.core.expr import Axis, Entry, Expr
from kenzan.core.quantity import Quantity

Relation = Literal["=", "!=", "<", "<=", "offset", "proportional", "order", "asymptotic", "rounds"]


@dataclass(frozen=True)
class Claim:
    """`left` stands in `relation` to `right` for all values of every quantity, and all along `free` and `axes`.

    `free` are the step's free indices, and `axes` run over the entries of a vector or matrix. Only index values at
    which `where` is 1, and values of the quantities that meet all `assumptions`, count.

    offset        `left - right` does not depend on what is in `vary`.
    proportional  `left / right` is positive, the same along `axes`, and does not depend on what is in `vary`.
    order         `left - right` is O(`remainder`) as `limit` goes to zero or to infinity.
    asymptotic    `left - right` vanishes faster than every one of `kept`, in the same limit. Terms that are
                  identically zero do not count.
    rounds        `|left - right| <= remainder`.
    """

    relation: Relation
    left: Expr
    right: Expr
    free: tuple[Axis, ...] = ()
    axes: tuple[Axis, ...] = ()
    where: Expr = ONE
    assumptions: tuple["Claim", ...] = ()
    # An entry with fewer indices than its quantity has axes stands for all entries that begin so.
    vary: tuple[Entry, ...] = ()
    # All entries of these quantities shrink or grow together, in proportion.
    limit: tuple[Quantity, ...] = ()
    large: bool = False
    remainder: Expr | None = None
    kept: tuple[Expr, ...] = ()
    # The author's words for it. They seed the random instances, and name an assumption in reports.
    text: str = ""

    def expressions(self) -> tuple[Expr, ...]:
        """Everything that is evaluated, assumptions aside."""
        bounds = [bound for axis in self.free + self.axes for bound in (axis.lo, axis.hi)]
        remainder = [self.remainder] if self.remainder else []
        return self.left, self.right, self.where, *remainder, *self.kept, *bounds
