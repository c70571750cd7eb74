// Typefaces. All come with Kenzan, so a book looks the same wherever it is built.

// Quotation marks and dashes are in both the Latin and the CJK fonts; the Latin ones are used.
#let latin = (name: "New Computer Modern", covers: regex("[^\u{3000}-\u{9fff}\u{ff00}-\u{ffef}]"))
#let cjk(style) = (if chinese { ("SC", "JP") } else { ("JP", "SC") }).map(region => "Noto " + style + " " + region)
#let serif = (latin, ..cjk("Serif"), "New Computer Modern Math")
#let headword = text.with(font: (latin, "Noto Sans CJK JP"), weight: "bold")
#let strong = headword
#let emph = text.with(font: (latin, ..cjk("Sans")), style: "italic")
#let code = text.with(font: ("DejaVu Sans Mono", ..cjk("Sans")), size: .85em, hyphenate: false, ligatures: false)

#let typeface(body) = {
  set text(font: serif, size: 10pt, weight: "regular", top-edge: .7em)
  show math.equation: set text(font: ("New Computer Modern Math", ..cjk("Serif")), weight: 400)
  body
}
