"""The value of a name that nobody declared: a symbol, a member of a family, or an entry of a vector."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from kenzan.core.build import INF, ONE
from kenzan.core.expr import Axis, Expr, Index
from kenzan.core.quantity import Domain, Interval, Normal, Scalars, Square
from kenzan.core.walk import free_indices, mentioned
from kenzan.infer import atoms as a
from kenzan.infer.atoms import Atom
from kenzan.infer.kinds import Kinds
from kenzan.infer.symbols import SIZE, Shape, Symbols, index_type
from kenzan.notation import names
from kenzan.notation import spellings as s
from kenzan.notation.algebra import REAL
from kenzan.notation.constructs.probability import covariance_for
from kenzan.notation.context import Context, index_name
from kenzan.notation.errors import Misshapen
from kenzan.notation.items import Items, spell, split, walk
from kenzan.notation.parser import Parser
from kenzan.notation.scope import IndexSymbol
from kenzan.notation.tensor import Dim, Tensor, need_scalar, unify

_NO_SIZE = frozenset({"\\infty", "\\lfloor", "\\lceil", "\\frac", "/"})


@dataclass
class Naming:
    """With `literal`, integrals, series and Gaussian means are evaluated; without, only their linearity is used."""

    kinds: Kinds
    literal: bool
    symbols: Symbols = field(default_factory=Symbols)
    # Something stood in for what `literal` would evaluate.
    abstracted: bool = False

    def count(self, parser: Parser, items: Items) -> Expr | None:
        """The value of a size or a bound. The guessed numbers in it become sizes; None if one cannot."""
        items = tuple(item._replace(text="+") if item.text == "\\times" else item for item in items)
        if not items or a.letters(items) & _NO_SIZE:
            return None
        value = need_scalar(parser.read(items), "a size")
        guessed = self.symbols.quantities.intersection(mentioned(value))
        if any(quantity.axes or not isinstance(quantity.domain, Scalars | Interval) for quantity in guessed):
            return None
        for quantity in guessed:
            quantity.domain = SIZE
        return value

    def shape(self, parser: Parser, atom: Atom, key: Hashable) -> tuple[Shape, Domain]:
        rank = self.kinds.rank(atom)
        domain, shapes = self.kinds.domain(atom, rank or 0), self.symbols.shapes
        if key not in shapes:
            shapes[key] = Shape()  # Until its sizes are read, since one may name the symbol itself.
            stated = [self.count(parser, items) for items in self.kinds.sizes(atom, rank or 0)]
            dims: list[Dim] = [
                dim or self.symbols.open_size() for dim in stated or [None] * (1 if rank is None else rank)
            ]
            rows, columns = (*dims, ONE, ONE)[:2]
            shapes[key] = Shape(rows, columns, firm=bool(rank))
            if isinstance(domain, Square):
                unify(rows, columns)
        return shapes[key], domain

    def moving(self, context: Context) -> set[str]:
        """The names that a sum, an integral or a derivative may vary here."""
        return {*context.bound, *context.locals, *self.kinds.step.variables}

    def places(self, parser: Parser, atom: Atom) -> tuple[Hashable, list[Tensor]]:
        """What tells this name from others, and the values of the parts of its scripts that vary."""
        item, moving = a.named(atom.item), self.moving(parser.context)
        below = a.subscripts(item)
        above = split(item.sup[0].args[0], (",",))[0] if item.sup and item.sup[0].text == "(" else []
        member = atom.family in self.kinds.step.families and all(
            one.text.isalnum() or one.text in (*s.SIGNS, ",") for one in item.sub
        )
        fixed = [
            None
            if (member and at < len(below)) or any(index_name(one) in moving for one in walk(part))
            else spell(part)
            for at, part in enumerate(below + above)
        ]
        key = item.text, 0 if atom.group else item.primes, "" if above else spell(item.sup), len(below), *fixed
        return key, [
            self.subscript(parser, part) for part, text in zip(below + above, fixed, strict=True) if text is None
        ]

    def subscript(self, parser: Parser, part: Items) -> Tensor:
        """A letter that some sum of the document runs over is a free index."""
        for item in walk(part):
            if item.plain:
                self.index(parser, item.text)
        return parser.read(part)

    def index(self, parser: Parser, name: str) -> bool:
        """Whether the name is an index, as it becomes if a sum runs over it or over its kin."""
        context = parser.context
        taken = name in context.locals or any(symbol.name == name for symbol in self.symbols.made.values())
        if not taken and not context.is_index(name) and (axis := self._range(parser, name)):
            text = f"{name} : {index_type(axis)}"
            context.scope = context.scope.with_index(IndexSymbol(name=name, axis=axis, text=text, guessed=True))
        return context.is_index(name)

    def _range(self, parser: Parser, name: str) -> Axis | None:
        step, document = self.kinds.step, self.kinds.document
        if name in step.sizes or (name in document.sizes and name not in step.summed):
            return None
        kin = step.kin(name)
        bounds = next((usage.ranges[one] for usage in (step, document) for one in kin if one in usage.ranges), None)
        if bounds and name not in a.letters(bounds[0] + bounds[1]):
            lo, hi = (self.count(parser, bound) for bound in bounds)
            return Axis(Index(name), lo, hi) if lo and hi and not free_indices(lo) + free_indices(hi) else None
        if step.summed.isdisjoint(kin) or name not in (*a.INDEX_LETTERS, "m", "n", "r", "s", "t"):
            return None
        count = self.symbols.plain(parser.context, ("range", min(kin)), f"N_{min(kin)}", [], Shape(), SIZE, False)
        return Axis(Index(name), ONE, count.value)

    def symbol(self, parser: Parser, atom: Atom) -> Tensor:
        if entry := self._entry(parser, atom):
            return entry
        context, symbols = parser.context, self.symbols
        key, places = self.places(parser, atom)
        shape, domain = self.shape(parser, atom, key)
        random = self.kinds.is_random(atom)
        if followed := [parser.read((item,)) for item in self.kinds.followed(atom)]:
            arguments = places + followed + self.chance(parser, random)
            value = symbols.function(context, key, atom.name, arguments, shape, domain)
            return value if free_indices(value.table) or places else symbols.following(key, atom.name, value)
        slots = [context.range_of(at.value) if at.is_scalar and isinstance(at.value, Index) else None for at in places]
        regular = [slot for slot in slots if slot and not free_indices(slot) and slot.hi != INF]
        if len(regular) < len(slots):
            symbols.as_function(key)
        if key in symbols.irregular:
            return symbols.function(context, key, atom.name, places + self.chance(parser, random), shape, domain)
        if random and (normal := self._normal(parser, atom, key, shape)):
            domain, random = normal, False
        return symbols.plain(context, key, atom.name, regular, shape, domain, random)

    def _entry(self, parser: Parser, atom: Atom) -> Tensor | None:
        """`y_i` beside the vector `y` is one of its entries."""
        item, step = atom.item, self.kinds.step
        whole = step.atoms.get(item.text) or step.atoms.get(f"{s.BOLD}{{{item.text}}}")
        parts = a.subscripts(item)
        if not (whole and parts and self.kinds.is_indexed(atom)) or self.kinds.rank(whole) != len(parts):
            return None
        if atom.name in step.shaped or s.BOLD in item.text:
            return None
        for part in parts:
            self.subscript(parser, part)
        return names.component(parser, self.symbol(parser, Atom(whole.item._replace(sup=()))), parts, item)

    def chance(self, parser: Parser, random: bool) -> list[Tensor]:
        """An argument that makes a function random."""
        return [self.symbols.plain(parser.context, "chance", "", [], Shape(), REAL, True)] if random else []

    def _normal(self, parser: Parser, atom: Atom, key: Hashable, shape: Shape) -> Domain | None:
        """The stated distribution of the only random symbol of a step."""
        remark = self.kinds.stated.get(atom.name, "normal", self.kinds.position)
        if not remark or atom.item.sub or any(atom.item.text in a.letters(part) for part in remark.details):
            return None
        parameters = {Atom(item).name for part in remark.details for item in a.symbols_in(part)}
        others = (one for one in self.kinds.step.atoms.values() if one.name != atom.name)
        if any(self.kinds.is_random(one) and one.name not in parameters for one in others):
            return None
        self.abstracted = True
        if not self.literal:
            return None
        if key in self.symbols.made:
            return self.symbols.made[key].quantity.domain
        self.kinds.constant |= parameters
        mean, spread = map(parser.read, remark.details)
        if not (mean.fills or unify(mean.rows, shape.rows)):
            raise Misshapen(f"`{atom.name}` has another shape than its mean")
        mean = Tensor(shape.rows, ONE, mean.at)
        self.symbols.wording[key] = f"normal({', '.join(map(spell, remark.details))})"
        return Normal(mean.table, covariance_for(mean, spread).table)
