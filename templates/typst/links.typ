// Links inside the book. Typst's own would have every paragraph that holds one set again in each of its passes, so
// the text only notes where a link starts and ends, and the page lays the link over it afterwards.

// A long book is set in volumes. Each is told the pages of those before it, and links by addresses until all are bound.
#let known-pages = json(bytes(sys.inputs.at("pages", default: "null")))
#let link-to(target, body) = link(if known-pages == none { target } else { "kenzan:" + str(target) }, body)

#let plain-jump(target, body) = [#metadata(target)<link-start>#body#metadata(none)<link-end>]
#let jump(target, body) = plain-jump(target, text(fill: key-ink, body))
#let website(address, body) = link(address, text(fill: key-ink, body))
#let page-of(target, ink: key-ink) = context {
  let known = if known-pages != none { known-pages.at(str(target), default: none) }
  link-to(target, text(fill: ink, str(if known == none { counter(page).at(target).first() } else { known })))
}

#let page-start = [#metadata(none)<page-start>]

#let page-links = context {
  let opening = query(selector(<page-start>).before(here())).last().location()
  let start = none
  for marker in query(selector(<link-start>).or(<link-end>).after(opening).before(here())) {
    let (x, y) = marker.location().position()
    if marker.value != none {
      start = (target: marker.value, x: x, y: y)
    } else if start != none {
      // A link that is broken runs to the end of one line, and from the start of another.
      let stretches = if calc.abs(y - start.y) < 5pt { ((start.x, x, y),) } else {
        ((start.x, side + line-width, start.y), (side, x, y))
      }
      for (from, to, baseline) in stretches.filter(((from, to, _)) => to > from) {
        place(top + left, dx: from, dy: baseline - 9pt, link-to(start.target, box(width: to - from, height: 12pt)))
      }
    }
  }
}
