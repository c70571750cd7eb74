"""Finding a summed product among the factors of a term, whatever its indices are called."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from kenzan.check.symbolic import signs, substitution, sums
from kenzan.check.symbolic.indices import Index, indices_of
from kenzan.check.symbolic.labels import shape
from kenzan.check.symbolic.poly import NOTHING, Atom, Number, Poly, Rewritten, Term
from kenzan.check.symbolic.session import memoized, note, spend

Binding = dict[Atom, Poly]


class Rule(NamedTuple):
    """`pattern` equals `result` for all values of `variables` in their ranges."""

    name: str
    pattern: Term
    variables: tuple[Index, ...]
    result: Poly
    # Summed indices of the pattern over which the result is summed too.
    kept: tuple[Index, ...] = ()


@memoized
def pattern_of(poly: Poly) -> Term | None:
    """A single term with coefficient 1, with its sums opened."""
    if len(poly) != 1:
        return None
    bound, body = sums.flatten(next(iter(poly.terms)))
    if len(body) != 1 or list(poly.terms.values()) != [1] or list(body.terms.values()) != [1]:
        return None
    return Term(bound, dict(next(iter(body.terms))))


def remove(poly: Poly, term: Term) -> Term | None:
    """What is left of `term` when the product `poly` is taken out of it."""
    pattern = pattern_of(poly)
    found = None if pattern is None else next(matches(pattern, (), term), None)
    return found[1] if found else None


def apply_first(rules: Iterable[Rule], term: Term) -> Rewritten | None:
    for rule in rules:
        for binding, rest in matches(rule.pattern, rule.variables, term):
            if rule.name:
                note(rule.name)
            values: Binding = {index: binding[index] for index in (*rule.variables, *rule.kept)}
            kept = substitution.bound_by({index: binding[index] for index in rule.kept})
            return rest.bound + kept, rest.without() * substitution.substitute(rule.result, values)
    return None


def matches(pattern: Term, variables: Sequence[Index], term: Term) -> Iterator[tuple[Binding, Term]]:
    """Each way to find `pattern`, with what is left. Its summed indices must be summed in `term` and used up."""
    if len(pattern.bound) > len(term.bound):
        return
    open_names = frozenset((*pattern.bound, *variables))
    fixed = NOTHING.union(*[atom.free for atom in pattern.factors]) - open_names
    for binding, left in _search(list(pattern.factors.items()), open_names, {}, term.factors):
        if len(binding) < len(open_names):
            continue
        used = [binding[index].atom for index in pattern.bound]
        elsewhere = fixed.union(*[atom.free for atom in left], *[binding[index].free for index in variables])
        if (
            len(set(used)) == len(used)
            and all(index in term.bound and index not in elsewhere for index in used)
            and all(new and new.parts == old.parts for new, old in zip(used, pattern.bound, strict=True))
            and all(len(index.free) == 1 and signs.within(binding[index], index) for index in variables)
        ):
            yield binding, Term(tuple([index for index in term.bound if index not in used]), left)


def _search(
    wanted: list[tuple[Atom, Number]], open_names: frozenset[Atom], binding: Binding, left: dict[Atom, Number]
) -> Iterator[tuple[Binding, dict[Atom, Number]]]:
    if not wanted:
        yield binding, left
        return
    # The factor with the fewest unknown indices branches least.
    unknown = open_names.difference(binding)
    atom, exponent = min(wanted, key=lambda pair: len(pair[0].free & unknown))
    later = [pair for pair in wanted if pair[0] != atom]
    for target, available in left.items():
        if type(target) is type(atom) and available * exponent >= exponent * exponent:
            for extended in _unify(atom, target, sorted(atom.free & unknown), binding):
                rest = {**left, target: available - exponent}
                yield from _search(later, open_names, extended, {a: k for a, k in rest.items() if k})


def _unify(atom: Atom, target: Atom, unknown: list[Atom], binding: Binding) -> Iterator[Binding]:
    if atom.tag != target.tag and not isinstance(atom, Index):
        return
    subscripts = [(part.atom, other) for part, other in zip(atom.parts, target.parts, strict=False)]
    placed = [name for name, _ in subscripts]
    if all(name in placed for name in unknown) and not atom.bound:
        places = atom.places()
        choices = [
            [other for k, (_, other) in enumerate(subscripts) if places[k] == places[placed.index(name)]]
            for name in unknown
        ]
    elif shape(atom) == shape(target):
        choices = [[index.poly for index in indices_of(target)]] * len(unknown)
    else:
        return
    for chosen in product(*map(dict.fromkeys, choices)):
        spend(1)
        extended = binding | dict(zip(unknown, chosen, strict=True))
        if substitution.substitute(atom.poly, extended) == target.poly:
            yield extended
