"""MkDocs admonitions (`!!! note "Title"`, `???`, `???+`) as a markdown-it rule.

The body is whatever is indented under the marker. mdit-py-plugins ends it at two blank lines, which MkDocs does not.
"""

import re

from markdown_it.rules_block import StateBlock

_MARKER = re.compile(r"""(?P<marker>!!!|\?\?\?\+?) ?(?P<kind>[A-Za-z][\w-]*)[\w -]*(?:"(?P<title>.*)"\s*)?""")


def admonition(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    found = _MARKER.fullmatch(state.src, state.bMarks[first] + state.tShift[first], state.eMarks[first])
    if not found or state.is_code_block(first):
        return False
    indent, stop = state.sCount[first] + 4, first + 1
    while stop < last and (state.isEmpty(stop) or state.sCount[stop] >= indent):
        stop += 1
    if found["title"] is None and all(state.isEmpty(line) for line in range(first + 1, stop)):
        return False
    if silent:
        return True
    opening = state.push("admonition_open", "div", 1)
    opening.markup, opening.info = found["marker"], found["kind"].lower()
    title = state.push("inline", "", 0)
    title.content = found["kind"].title() if found["title"] is None else found["title"]
    title.map, title.children = [first, first + 1], []
    outer = state.blkIndent, state.lineMax
    state.blkIndent, state.lineMax = indent, stop
    state.md.block.tokenize(state, first + 1, stop)
    state.blkIndent, state.lineMax = outer
    state.push("admonition_close", "div", -1)
    state.line = stop
    return True
