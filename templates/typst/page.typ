// The page: type, headings, contents and running heads.

#let book-style(body) = {
  show: typeface
  set par(justify: true, leading: if japanese { .9em } else { .65em }, spacing: if japanese { 1.4em } else { 1.15em })
  set list(indent: 1em, spacing: 1.1em)
  set enum(indent: .5em, spacing: 1.1em)
  set outline(indent: 1em)
  set outline.entry(fill: text(hairline, repeat(gap: 3.5pt)[.]))
  show outline.entry: set block(above: if japanese { 1.05em } else { .8em })
  show outline.entry: it => if it.element.supplement != [chapter] { it } else {
    block(above: 1.7em, sticky: true, link(it.element.location(), headword(it.body() + h(1fr) + it.page())))
  }
  show math.equation.where(block: true): set block(breakable: true, spacing: display-gap)
  show math.equation.where(block: true): set par(leading: .85em)
  // A heading is only an entry for the contents and the bookmarks; `chapter` and `section` print the title.
  show heading: none
  body
}

#let latest-section = state("section")

// The footer also places the running head, because by then it knows the last section to have begun on the page.
#let folio(chapter, opener: none) = context {
  set text(9pt)
  if chapter != none and (opener == none or locate(opener).page() != here().page()) {
    place(top, dy: -page-height - 46pt, block(width: 100%, stroke: (bottom: .4pt + hairline), inset: (bottom: 5pt), {
      set text(grey)
      set par(justify: false)
      grid(columns: (auto, 1fr), align: (left + bottom, right + bottom), gutter: 1em, chapter, latest-section.get())
    }))
  }
  align(center, counter(page).display())
}

#let titled(label, name) = if label == none { name } else if name == [] { label } else [#label#h(.6em) #name]

#let chapter-head(label, name) = block(inset: (top: 26pt), below: 30pt, sticky: true, {
  set par(justify: false, leading: .5em, spacing: 14pt)
  if label != none { par(headword(14.4pt, fill: key-ink, label)) }
  par(headword(20.74pt, name))
})

#let chapter(anchor, depth, label, name) = {
  [#heading(level: depth, supplement: [chapter], titled(label, name))#anchor]
  latest-section.update(none)
  chapter-head(label, name)
}

#let section(anchor, depth, label, name) = block(above: 30pt, below: 13pt, sticky: true, {
  [#heading(level: depth, titled(label, name))#anchor]
  latest-section.update(titled(label, name))
  ragged(headword(12pt, if label != none { text(key-ink, label) + h(1em) } + name))
})

#let subsection(level, name) = block(above: 1.8em, below: 1em, sticky: true, ragged(headword(if level == 1 { 10pt } else { 9pt }, name)))
#let subhead(name) = subsection(1, text(key-ink, name))
