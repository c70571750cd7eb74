"""The lines of an `erratum` fence."""

import re
from typing import Any, get_args, get_type_hints

from kenzan.read.passages import Erratum
from kenzan.source import Diagnostic, Source, Span

_CHOICES = {key: get_args(get_type_hints(Erratum)[key]) for key in ("origin", "kind")}
_FIELD = re.compile(r"\s*(origin|kind|printed|corrected|why|[a-z]{2}(?:-[A-Za-z]+)?)\s*:(.*)")


def read_erratum(source: Source, text: str, inner: Span, span: Span) -> Erratum | Diagnostic:
    """`why:` is kept under the key "why"; it serves every language that has no text of its own."""
    fields: dict[str, Any] = {}
    for line in re.finditer(r"\S.*", text):
        place = Span(inner.start + line.start(), inner.start + line.end())
        found = _FIELD.fullmatch(line[0])
        if not found:
            hint = "the keys are origin, kind, printed, corrected, and why or a language; each value takes one line"
            return source.diagnostic("error", "erratum", "expected `key: value` in an erratum", place, hint)
        key, value = found[1], found[2].strip()
        if key in fields:
            return source.diagnostic("error", "erratum", f"this erratum has `{key}` twice", place)
        if key in _CHOICES and value not in _CHOICES[key]:
            return source.diagnostic("error", "erratum", f"`{key}` is one of {', '.join(_CHOICES[key])}", place)
        fields[key] = value
    kind = fields.pop("kind", "value")
    for key in ("origin", "printed", "corrected") if kind == "value" else ("origin",):
        if key not in fields:
            hints = () if key == "origin" else ("an erratum with no formula needs a `kind`, such as `wording`",)
            return source.diagnostic("error", "erratum", f"this erratum has no `{key}`", span, *hints)
    return Erratum(span, fields.pop("origin"), fields.pop("printed", ""), fields.pop("corrected", ""), kind, fields)
