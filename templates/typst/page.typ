// The page: type, headings, contents and running heads.

#let book-style(body) = {
  show: typeface
  set par(justify: true, leading: if wide { .9em } else { .65em }, spacing: if wide { 1.4em } else { 1.15em })
  set list(indent: 1em, spacing: 1.1em)
  set enum(indent: .5em, spacing: 1.1em)
  show math.equation.where(block: true): set block(spacing: display-gap)
  show math.equation.where(block: true): set par(leading: .85em)
  // A heading is only a bookmark; `chapter` and `section` print the title.
  show heading: none
  body
}

#let latest-section = state("section")

// The running head is in the foreground, because by then it knows the last section to have begun on the page.
#let running-head(chapter, opener) = context if query(opener).all(it => it.location().page() != here().page()) {
  set text(9pt, grey)
  set par(justify: false)
  place(bottom + left, dx: side, dy: head-room - 22pt - page.height, block(width: line-width, stroke: (bottom: .4pt + hairline), inset: (bottom: 5pt), {
    let head = box(chapter) + h(2em) + box(latest-section.get())
    let excess = measure(head).width / line-width
    if excess < 1 { chapter + h(1fr) + latest-section.get() } else { text(8.8pt / excess, head) }
  }))
}
#let folio = context align(center, text(9pt, counter(page).display()))

#let titled(label, name) = if label == none { name } else if name == [] { label } else [#label#h(.6em) #name]

#let chapter-head(label, name) = block(inset: (top: 26pt), below: 30pt, sticky: true, {
  set par(justify: false, leading: .5em, spacing: 14pt)
  if label != none { par(headword(14.4pt, fill: key-ink, label)) }
  par(headword(20.74pt, name))
})

#let chapter(anchor, depth, label, name) = {
  [#heading(level: depth, titled(label, name))#anchor]
  latest-section.update(none)
  chapter-head(label, name)
}

#let section(anchor, depth, label, name) = block(above: 30pt, below: 13pt, sticky: true, {
  [#heading(level: depth, titled(label, name))#anchor]
  latest-section.update(titled(label, name))
  ragged(headword(12pt, if label != none { text(key-ink, label) + h(1em) } + name))
})

#let contents-row(kind, anchor, title) = {
  let folio = box(width: 2.5em, height: .7em, align(right, page-of(anchor, ink: black)))
  let row(filler) = par(justify: false, hanging-indent: 2em, plain-jump(anchor, title + box(width: 1fr, filler)) + sym.wj + folio)
  if kind == "chapter" { block(above: 1.7em, below: 0pt, sticky: true, headword(row(none))) } else {
    let dots = line(start: (6pt, 0pt), end: (100%, 0pt), stroke: (paint: hairline, thickness: 1pt, cap: "round", dash: (0pt, 6pt)))
    block(above: .8em, below: 0pt, inset: (left: 1em), row(dots))
  }
}

#let subsection(level, name) = block(above: 1.8em, below: 1em, sticky: true, ragged(headword(if level == 1 { 10pt } else { 9pt }, name)))
#let subhead(name) = subsection(1, text(key-ink, name))
