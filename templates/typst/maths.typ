// What formulas need beyond Typst's own maths.

// Text inside a formula, as \textbf and its kin set it.
#let words(body, size, ..styles) = {
  let styled = (
    plain: it => it, bold: headword, italic: emph, mono: code, sans: text.with(font: "Noto Sans JP", size: .9em),
    caps: smallcaps, strike: strike, underline: underline,
  )
  text(font: serif, weight: "regular", size: size * 1em, styles.pos().fold(body, (it, style) => styled.at(style)(it)))
}

// A piece of a formula as a box with its true height.
#let whole(body) = {
  set text(top-edge: "bounds", bottom-edge: "bounds")
  $display(body)$
}
#let raised(body, by) = box(baseline: -by, whole(body))
#let flat(body, ..zeroed) = context {
  let (width, height) = zeroed.pos().fold(measure(whole(body)), (size, name) => size + ((name): 0pt))
  if height == 0pt { h(width) } else { box(whole(body)) + h(-measure(whole(body)).width) }
}
#let enclose(body, notation) = {
  let sides = (box: ("rest",), actuarial: ("top", "right"), phasorangle: ("left", "bottom")).at(notation, default: none)
  if sides != none { box(inset: 3pt, stroke: sides.map(side => (side, .4pt)).to-dict(), whole(body)) }
  else if notation == "horizontalstrike" { math.cancel(body, angle: 90deg) }
  else { math.cancel(body, inverted: notation == "downdiagonalstrike") }
}
