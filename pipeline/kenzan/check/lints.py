"""What is suspicious without being false: definitions that nothing uses, and indices that do nothing."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from kenzan.check.planning import Planned
from kenzan.core.claim import Claim
from kenzan.core.expr import Expr, Num, Reduce
from kenzan.core.quantity import Defined
from kenzan.core.walk import descendants, free_indices
from kenzan.notation.errors import Unreadable
from kenzan.notation.lexicon import clean
from kenzan.notation.scope import SLOT, Symbol
from kenzan.read import tree
from kenzan.read.passages import Formula, Given
from kenzan.source import Diagnostic, Span
from kenzan.tex.macros import MacroError, expand
from kenzan.tex.tokens import Token, argument, tokenize

_BOLD = re.compile(r"\\mathbf\{([^{}]*)\}")


def idle_indices(*expressions: Expr) -> list[str]:
    """The indices of sums and products whose term is not a plain number, and yet never uses them."""
    reductions = (node for whole in expressions for node in descendants(whole) if isinstance(node, Reduce))
    idle = (one for one in reductions if not isinstance(one.body, Num) and one.axis.index not in free_indices(one.body))
    return list(dict.fromkeys(one.axis.index.name for one in idle if one.axis.index.name))


def index_hints(claim: Claim) -> Iterator[str]:
    """Both faults are harmless in a step that holds, and the likely cause in one that fails."""
    left, right = free_indices(claim.left), free_indices(claim.right)
    for index in (axis.index for axis in claim.free):
        if (index in left) != (index in right):
            side = "left" if index in left else "right"
            yield f"`{index.name}` is free on the {side} side only: is a sum over it missing, or an index mistyped?"
    for name in idle_indices(claim.left, claim.right):
        yield f"the term that is summed or multiplied over `{name}` does not use `{name}`"


def lint(planned: Planned) -> Iterator[Diagnostic]:
    """A text that declares nothing is not held to this: nearly every result in it is a first mention."""
    source, plan = planned.document.source, planned.plan
    if not any(isinstance(passage, Given) for passage in planned.document.passages):
        return
    symbols = (symbol for _, scope in plan.scopes for group in scope.symbols.values() for symbol in group)
    defined = {symbol.span: symbol for symbol in symbols if symbol.span and _is_definition(symbol)}
    quotable = {link.defines.span for links in plan.tagged.values() for link in links if link.defines}
    needed = {
        need.span
        for _, scope in plan.scopes
        for one in scope.statements()
        for need in one.needs
        if need.span != one.span
    }
    mentions = _mentions(planned) if defined.keys() - needed - quotable else {}
    for span, symbol in defined.items():
        assert isinstance(symbol.quantity.domain, Defined)
        for name in idle_indices(symbol.quantity.domain.body):
            message = f"in the definition of `{symbol.name}`, the term under the index `{name}` does not use it"
            yield source.diagnostic("warning", "unused-index", message, span)
        if span in quotable or span in needed:
            continue
        if not _is_used(planned, symbol, span, mentions.get(_letter(symbol.pattern.base), [])):
            hint = "a new symbol on the left defines it and checks nothing: if it is a typo, this step goes unchecked"
            hints = () if _block_at(planned, span) else (hint,)
            yield source.diagnostic("warning", "unused", f"`{symbol.name}` is defined but never used", span, *hints)


def _is_definition(symbol: Symbol) -> bool:
    guessed = symbol.guessed or any(need.guessed for need in symbol.needs)
    return isinstance(symbol.quantity.domain, Defined) and not symbol.implicit and not guessed


def _letter(name: str) -> str:
    """A vector is used wherever its components are, and the other way round."""
    return _BOLD.sub(r"\1", name)


def _block_at(planned: Planned, span: Span) -> Given | None:
    blocks = (passage for passage in planned.document.passages if isinstance(passage, Given))
    return next((block for block in blocks if block.span.start <= span.start < block.span.end), None)


def _mentions(planned: Planned) -> dict[str, list[tuple[int, str]]]:
    """For each letter, where it stands in a formula, a `given` block or a figure, and the text of its scripts."""
    document = planned.document
    figures = [node for node in tree.walk(document.blocks) if isinstance(node, tree.Figure)]
    found = defaultdict(list)
    for holder in [*[one for one in document.passages if isinstance(one, Formula | Given)], *figures]:
        with suppress(Unreadable, MacroError):
            tokens = clean(expand(tokenize(holder.text, holder.span.start), document.macros))
            for at, token in enumerate(tokens):
                found[_letter(token.text)].append((token.start, _scripts(tokens, at + 1)))
    return found


def _scripts(tokens: list[Token], at: int) -> str:
    texts: list[str] = []
    while at < len(tokens) and tokens[at].text in ("^", "_", "'"):
        script, at = ([], at + 1) if tokens[at].text == "'" else argument(tokens, at + 1)
        texts += [token.text for token in script]
    return "".join(texts)


def _is_used(planned: Planned, symbol: Symbol, span: Span, mentions: list[tuple[int, str]]) -> bool:
    """The lines of a block come in any order. A number in a script may be the start of a recurrence."""
    block = _block_at(planned, span)
    since = block.span.start if block else span.end
    parts = [part for part in symbol.pattern.sub + symbol.pattern.sup if part != SLOT and not part.isdigit()]
    return any(
        offset >= since and not span.start <= offset < span.end and all(part in scripts for part in parts)
        for offset, scripts in mentions
    )
