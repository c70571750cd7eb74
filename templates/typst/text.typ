// Running text, asides, lists and tables.

#let gap = h(.25em, weak: true)
#let faint = text.with(fill: grey, font: serif, weight: "regular")
#let small = text.with(size: 9pt)
#let parting = line(length: 100%, stroke: .4pt + hairline)

#let verdict(name, conditional) = box(inset: (left: 1pt), {
  let sign = symbols.at(name)
  set text(fill: grey, weight: "regular", top-edge: 6.3pt)
  if sign.len() == 1 { headword(8pt, sign) } else { text(6.5pt, font: "Noto Sans JP", baseline: -.3pt, sign) }
  if conditional { text(6pt, baseline: -1pt, symbols.conditional) }
})

#let lead-in = block.with(sticky: true, width: 100%)
#let ragged(body) = par(justify: false, body)
#let field(label, body) = {
  let indent = if japanese { 3em } else { 8em }
  show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
  block(spacing: .85em, par(justify: false, hanging-indent: indent, box(width: indent, faint(label)) + body))
}
#let listing(..lines) = block(inset: (left: 1em), small({
  set par(justify: false, hanging-indent: 2em, leading: .55em, spacing: .55em)
  lines.pos().map(par).join()
}))

#let aside(kind, title, short, body) = {
  let colour = (statement: key-ink, erratum: erratum).at(kind, default: hairline)
  let (fill, padding) = if kind == "statement" { (wash, 7pt) } else { (none, 2pt) }
  let look = (fill: fill, stroke: (left: 1.2pt + colour), inset: (left: 10pt, y: padding), outset: (left: -.6pt, right: 5pt))
  block(width: 100%, breakable: not short, sticky: kind == "notation" and short, ..look, {
    set text(size: 9pt) if kind in ("erratum", "notation")
    if title != none {
      block(sticky: true, below: .9em, text(fill: if kind == "remark" { key-ink } else { colour }, headword(title)))
    }
    body
  })
}

#let ruled(columns, alignments, head, ..cells) = align(center, small({
  set par(justify: false)
  let rule = grid.hline(stroke: .4pt)
  let header = if head == () { (rule,) } else { (grid.header(rule, ..head.map(headword), rule),) }
  grid(columns: columns, align: alignments, inset: (x: 4pt, y: 4.5pt), ..header, ..cells, rule)
}))

#let picture(file) = box(image(file))
