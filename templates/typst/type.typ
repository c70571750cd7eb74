// Typefaces. All come with Kenzan, so a book looks the same wherever it is built.

// Quotation marks and dashes are in both the Latin and the Japanese fonts; the Latin ones are used.
#let serif = ("New Computer Modern", "Noto Serif JP", "New Computer Modern Math")
#let headword = text.with(font: ("New Computer Modern", "Noto Sans CJK JP"), weight: "bold")
#let strong = headword
#let emph = text.with(font: ("New Computer Modern", "Noto Sans JP"), style: "italic")
#let code = text.with(font: ("DejaVu Sans Mono", "Noto Sans JP"), size: .85em, hyphenate: false, ligatures: false)

#let typeface(body) = {
  set text(font: serif, size: 10pt, weight: "regular", top-edge: .7em)
  show math.equation: set text(font: ("New Computer Modern Math", "Noto Serif JP"), weight: 400)
  body
}
