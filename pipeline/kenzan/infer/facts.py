"""An equation as a rule that puts its right side in place of its left."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from kenzan.infer import atoms as a
from kenzan.infer.atoms import Atom, IsCall
from kenzan.notation import spellings as s
from kenzan.notation.constructs.operands import DIFFERENTIALS, is_derivative
from kenzan.notation.items import Item, Items, atom, spell, walk

Bindings = dict[str, Items]


@dataclass(eq=False)
class Fact:
    """`text` names it in a report. `head` is its left side, where that is one name or one call."""

    left: Items
    right: Items
    text: str
    head: Atom | None
    # Every argument stands for any value, capitals too.
    general: bool = False
    sign: str = "="

    @cached_property
    def _bound(self) -> set[str]:
        """The letters that sums and integrals on the right bind."""
        items = list(walk(self.right))
        summed = {item.sub[0].text for item in items if item.text in ("\\sum", "\\prod") and item.sub}
        return summed | {b.text for d, b in pairwise(items) if d.text in DIFFERENTIALS}

    def bind(self, target: Atom) -> Bindings | None:
        """What this fact's indices and arguments stand for, if it speaks of `target`."""
        head = self.head
        if head is None or head.item.text != target.item.text:
            return None
        own, other = head.item, target.item
        if own.args:
            return _accents((own,), (other._replace(sup=()),))
        powers = [spell(one.exponent) for one in (head, target)]
        labels = [spell(a.named(one).sup) for one in (own, other)]
        if (powers[0] and powers[0] != powers[1]) or labels[0] != labels[1] or bool(head.group) != bool(target.group):
            return None
        if own.primes != other.primes and not (own.primes < other.primes and self._argument):
            return None
        pairs = [(a.subscripts(own), a.subscripts(other), False)]
        if head.group and target.group:
            (mine, marks), (theirs, their_marks) = a.parted(head.group), a.parted(target.group)
            if [mark.replace(";", "\\mid") for mark in marks] != [mark.replace(";", "\\mid") for mark in their_marks]:
                return None
            pairs.append((mine, theirs, True))
        return self._paired(pairs)

    def _paired(self, pairs: list[tuple[list[Items], list[Items], bool]]) -> Bindings | None:
        found: Bindings = {}
        for mine, theirs, arguments in pairs:
            if len(mine) != len(theirs):
                return None
            for own, other in zip(mine, theirs, strict=True):
                if spell(own) == spell(other):
                    continue
                if not (a.is_lone(own) and other and self._is_variable(own[0], other, arguments)):
                    return None
                if a.letters(other) & self._bound or own[0].text in self._bound:
                    return None
                found[spell(own)] = other
        return found

    def _is_variable(self, own: Item, other: Items, argument: bool) -> bool:
        assert self.head
        if not argument:
            return own.text in a.INDEX_LETTERS and not any(
                a.is_word(item.text) or item.text == "\\bullet" for item in other
            )
        if self.general:
            return True
        if self.head.item.text in a.DENSITIES or a.is_moment(*self.head) or a.is_capital(own.text):
            return a.is_lone(other) and a.stem(other[0].text) == own.text and self.head.item.text in a.DENSITIES
        return True

    @property
    def _argument(self) -> Items | None:
        """That of a function of one variable, whose primes are derivatives."""
        parts = a.parted(self.head.group)[0] if self.head and self.head.group else []
        return parts[0] if len(parts) == 1 and a.is_lone(parts[0]) else None

    def instance(self, target: Atom, bindings: Bindings) -> Item:
        assert self.head
        scripts = (target.group or target.item).bare._replace(sup=() if self.head.exponent else target.exponent)
        if target.group and not target.group.sup:
            scripts = scripts._replace(sup=a.exponent_of(target.item))
        right, argument = self.right, self._argument
        if target.item.primes == self.head.item.primes or argument is None:
            return a.bracketed(substituted(right, bindings), scripts)
        d = (atom("\\partial", scripts),)
        for _ in range(target.item.primes - self.head.item.primes):
            right = (scripts.bare._replace(text="\\frac", args=((*d, a.bracketed(right, scripts.bare)), d + argument)),)
        point = (*argument, atom("=", scripts), *bindings.get(spell(argument), argument))
        return a.bracketed((scripts.bare._replace(text="\\left.", args=(right,), sub=point),), scripts)


def _accents(own: Items, other: Items) -> Bindings | None:
    """`dL(\\hat\\mu)/d\\mu` is `dL(\\mu)/d\\mu` at that estimate."""
    mine, theirs = list(walk(own)), list(walk(other))
    if len(mine) != len(theirs) or any(
        x.text not in (y.text, a.stem(y.text)) for x, y in zip(mine, theirs, strict=True)
    ):
        return None
    pairs = zip(mine, theirs, strict=True)
    return {spell((x._replace(sup=()),)): (y._replace(sup=()),) for x, y in pairs if x.text != y.text}


def head_of(items: Items, is_call: IsCall) -> Atom | None:
    atoms = list(a.atoms_in(items, is_call))
    if len(atoms) != 1:
        return None
    (only,) = atoms
    builtin = only.item.text in ("e", "\\pi") and not only.item.sub and not only.group
    named = (a.is_symbol(only.item) or bool(only.group)) and not builtin
    return only if named or (is_derivative(only.item) and only.item.plain) else None


def substituted(items: Items, bindings: Bindings, script: bool = False) -> Items:
    if not bindings:
        return items
    done: list[Item] = []
    for item in items:
        whole, name = bindings.get(spell((item,))), bindings.get(spell((item._replace(sup=()),)))
        if value := whole or name:
            sup = () if whole else substituted(item.sup, bindings)
            if len(value) == 1 and not (sup and value[0].sup):
                done.append(value[0]._replace(sup=sup or value[0].sup))
            else:
                done += value if script and not sup else [a.bracketed(value, item.bare._replace(sup=sup))]
            continue
        args = tuple(substituted(inside, bindings) for inside in item.args)
        done.append(
            item._replace(args=args, sub=substituted(item.sub, bindings, True), sup=substituted(item.sup, bindings))
        )
    return tuple(done)


def rewritten(items: Items, facts: Collection[Fact], is_call: IsCall, used: dict[Fact, None]) -> Items:
    """With each fact put in wherever it applies, but never inside its own right side."""
    if not facts:
        return items
    done: list[Item] = []
    for one in a.atoms_in(items, is_call):
        variable = bool(done) and done[-1].text in DIFFERENTIALS and items[0].text not in DIFFERENTIALS
        for fact in () if variable else facts:
            if (bindings := fact.bind(one)) is not None:
                used[fact] = None
                others = [other for other in facts if other is not fact]
                done += rewritten((fact.instance(one, bindings),), others, is_call, used)
                break
        else:
            named = one.group and one.item.text in a.DENSITIES
            done += one.items if named else [_inside(item, facts, is_call, used) for item in one.items]
    return tuple(done)


def _inside(item: Item, facts: Collection[Fact], is_call: IsCall, used: dict[Fact, None]) -> Item:
    if not (item.args or item.sup):
        return item
    kept = 1 if is_derivative(item) else len(item.args)
    args = (*[rewritten(inside, facts, is_call, used) for inside in item.args[:kept]], *item.args[kept:])
    plain = item.text in ("\\sum", "\\prod") or a.is_transposed(item.sup) or a.exponent_of(item) != item.sup
    return item._replace(args=args, sup=item.sup if plain else rewritten(item.sup, facts, is_call, used))


def atoms_of(items: Items, is_call: IsCall) -> Mapping[str, Atom]:
    """The names, calls and derivatives in a formula, by how they are written."""
    return dict(_atoms(items, is_call))


def _atoms(items: Items, is_call: IsCall) -> Iterator[tuple[str, Atom]]:
    for one in a.atoms_in(items, is_call):
        item, group = one
        if group:
            yield f"{one.name[:-1]}{spell(group.args[0])})", one
            if item.text not in a.DENSITIES:
                yield from _atoms(group.args[0], is_call)
        elif is_derivative(item):
            yield spell((item.bare,)), one
            yield from _atoms(item.args[0][1:], is_call)
        elif a.is_symbol(item) and item.text not in ("e", "\\pi", "d", "I", s.word("const")):
            indexed = a.letters(item.sub) & a.INDEX_LETTERS
            yield one.family if indexed else one.name, one
        else:
            for inside in item.args:
                yield from _atoms(inside, is_call)
        if not a.is_transposed(one.exponent) and item.text not in ("\\sum", "\\prod"):
            yield from _atoms(one.exponent, is_call)
