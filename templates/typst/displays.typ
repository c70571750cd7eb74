// Displays, and formulas that may be too wide for their line.

#let display-gap = if wide { 1.5em } else { 1.25em }

// `body` at the largest size, from `size` down, at which its lines fit `room`.
#let fitted(body, room, size) = {
  let sized = text(size, body)
  let (width, height) = measure(sized, width: room + 1pt)
  if size < 1pt or width <= room + .5pt and height < 4 * page-height { sized } else { fitted(body, room, size * .88) }
}

#let long-formula(body, share) = context {
  if measure(body).width <= share * line-width { body } else { fitted(body, share * line-width - 8em.to-absolute(), text.size) }
}

// A row's number, with its marks hanging beyond it.
#let ending(number, marks) = box({
  box(height: .7em)
  number
  if marks != none { box(place(dx: 8pt, dy: -6.3pt, box(width: mark-room, par(leading: 1pt, hanging-indent: 0pt, marks)))) }
})

// A display that starts `indent` from the left. `formula` calls its argument at the start of each row, so that the
// row's number can be carried from there to the right edge.
#let rows(indent, formula) = block(spacing: display-gap, width: 100%, layout(area => {
  let end(number, marks) = if number != none or marks != none {
    box(place(dy: -.7em, box(width: area.width - indent, align(right, text(font: serif, ending(number, marks))))))
  }
  show math.equation: set align(left)
  pad(left: indent, formula(end))
}))

#let over-pages(body) = {
  show math.equation: set block(breakable: true)
  body
}

// In a paragraph, the number goes to the right edge, on a line of its own if it must.
#let row-end(number, marks) = if number != none or marks != none { box(width: 1fr) + sym.wj + ending(number, marks) }

#let source-row(body, number, marks) = pad(left: 2em, ragged(body + row-end(number, marks)))

#let widths-of(rows, size) = rows.map(row => row.first().map(cell => {
  if cell == none { 0pt } else { measure(if size == text.size { cell } else { text(size, cell) }).width }
}))

// Where each cell starts and each row ends, with columns flush right and flush left in turn.
#let lined-up(widths, centred, pair-gap) = {
  let columns = range(calc.max(..widths.map(array.len))).map(at => calc.max(..widths.map(row => row.at(at, default: 0pt))))
  let edges = (0pt,)
  for (at, width) in columns.enumerate() { edges.push(edges.last() + width + if calc.odd(at) and at + 1 < columns.len() { pair-gap } else { 0pt }) }
  let starts = widths.map(row => row.enumerate().map(((at, width)) => {
    edges.at(at) + (columns.at(at) - width) * if centred { .5 } else if calc.even(at) { 1 } else { 0 }
  }))
  (edges.last(), starts)
}

#let aligned-rows(rows, widths, starts, room, total, size) = {
  // The display moves left of centre if that makes room for its numbers.
  let spares = rows.zip(widths, starts).map(((row, width, start)) => {
    if row.at(1) == none { room } else { room - measure(row.at(1)).width - size - start.last() - width.last() }
  })
  let shift = calc.min((room - total) / 2, ..spares.filter(spare => spare >= 0pt))
  for ((cells, number, marks), width, start, spare) in rows.zip(widths, starts, spares) {
    let reached = -shift
    let line = for (cell, width, start) in cells.zip(width, start) {
      h(start - reached)
      cell
      reached = start + width
    }
    par(if size == text.size { line } else { text(size, line) } + if spare < 0pt { linebreak() } + row-end(number, marks))
  }
}

// Rows stay aligned on their second cells, as far as their first cells are narrow.
#let broken-rows(rows, widths, room, size) = {
  let indent = calc.max(size, ..widths.map(array.first).filter(width => width < room / 4))
  for ((cells, number, marks), width) in rows.zip(widths) {
    let line = h(calc.max(0pt, indent - width.first())) + cells.filter(cell => cell != none).join()
    let set-as(body) = par(hanging-indent: indent + 2 * size, leading: .5em, body)
    let scale = size
    while scale > 1pt and measure(text(scale, set-as(line)), width: room).width >= room { scale *= .9 }
    set-as(text(scale, line) + if number != none { sym.space.quad } + row-end(number, marks))
  }
}

// Each row is (cells, number, marks). Rows are aligned whenever that fits the line, if need be at the next smaller
// size. Otherwise they are broken at their operators, and what cannot be broken is set smaller still.
#let fitted-rows(centred, rows) = layout(area => {
  let room = area.width - .1pt
  for size in (text.size, text.size - 1pt) {
    let widths = widths-of(rows, size)
    let (total, starts) = lined-up(widths, centred, 2 * size)
    if total <= room { return aligned-rows(rows, widths, starts, room, total, size) }
    if size < text.size { return broken-rows(rows, widths, room, size) }
  }
})
#let measured-rows(centred, ..rows) = block(width: 100%, spacing: display-gap - .2em, {
  set text(top-edge: .75em, bottom-edge: -.25em)
  set par(justify: false, leading: 0pt, spacing: .55em, linebreaks: "simple")
  fitted-rows(centred, rows.pos())
})
