// Figures. Numbers are points from a panel's upper left corner.

#let paint(ink, width, dashes, opacity, closed, frame, lines) = {
  let colour = inks.at(ink)
  let drawn = curve(
    stroke: if width > 0 { (paint: colour, thickness: width * 1pt, cap: "round", join: "round", dash: if dashes != () { dashes }) },
    fill: if opacity > 0 { colour.transparentize(100% - opacity * 100%) },
    fill-rule: "even-odd",
    ..for line in lines {
      (curve.move(line.first()),) + line.slice(1).map(curve.line) + if closed { (curve.close(mode: "straight"),) }
    },
  )
  if frame == none { return place(drawn) }
  let (x, y, across, down) = frame.map(length => length * 1pt)
  place(dx: x, dy: y, box(width: across, height: down, clip: true, place(dx: -x, dy: -y, drawn)))
}

// `across` and `down` say on which side of the point the label lies: -1, 0 or 1.
#let letter(x, y, across, down, ink, small, body) = context {
  let label = text(if small { 7pt } else { 9pt }, fill: inks.at(ink), top-edge: "bounds", bottom-edge: "bounds", body)
  let (width, height) = measure(label)
  place(dx: x * 1pt + width * (across - 1) / 2, dy: y * 1pt + height * (down - 1) / 2, box(width: width + 1pt, label))
}

#let panel(width, height, ..items) = box(width: width * 1pt, height: height * 1pt, align(top + left, items.pos().join()))

#let diagram(anchor, caption, ..panels) = block(breakable: false, width: 100%, spacing: 1.5em, layout(area => {
  set align(center)
  anchor
  par(justify: false, panels.pos().map(panel => {
    if panel.width > area.width { box(scale(area.width / panel.width * 100%, reflow: true, panel)) } else { panel }
  }).join())
  block(width: 86%, above: .8em, box(align(left, text(9pt, caption))))
}))
