#let key-ink = rgb(31, 78, 121)
#let erratum = rgb(176, 58, 46)
#let grey = luma(40%)
#let wash = rgb(242, 246, 250)
#let hairline = luma(75%)
#let inks = (<% for name, shades in colours.items() %><@ name @>: rgb("<@ shades[0] @>"), <% endfor %>)

#let japanese = <@ japanese | lower @>
#let chinese = <@ chinese | lower @>
#let wide = japanese or chinese
#let side = <@ paper.side @>mm
#let head-room = <@ paper.head @>mm
#let line-width = <@ paper.width - 2 * paper.side @>mm
#let page-height = <@ paper.height - 2 * paper.head + 4 @>mm
#let mark-room = side - 22pt
#let symbols = (<% for verdict, symbol in symbols.items() %>"<@ verdict @>": "<@ symbol @>", <% endfor %>conditional: "<@ conditional @>")

<% include "typst/type.typ" %>
<% include "typst/links.typ" %>
<% include "typst/text.typ" %>
<% include "typst/maths.typ" %>
<% include "typst/displays.typ" %>
<% include "typst/figures.typ" %>
<% include "typst/page.typ" %>

#set document(title: <@ write.string(edition.title) @>, author: <@ write.string(edition.author) if edition.author else "()" @>)
#set page(width: <@ paper.width @>mm, height: <@ paper.height @>mm, margin: (x: side, top: head-room, bottom: head-room - 4mm))
#set text(lang: "<@ "zh" if chinese else edition.language[:2] @>")
#show: book-style
<% block preamble %><% endblock %>

// Front matter
#page[
<% block title_page %>
  #set par(justify: false, spacing: 14pt)
  #v(22%)
  #text(24.88pt, strong[<@ write.text(edition.title) @>])
  #line(length: 100%, stroke: 1.2pt + key-ink)
  #text(14.4pt)[<@ write.text(edition.subtitle) @>]
  #v(36pt)
  #text(12pt)[<@ write.text(edition.author) @>]
  #v(1fr)
  #text(9pt, faint[<@ write.text(words.made_with) @>])
<% endblock %>
]

#set page(numbering: "i", footer: folio, background: page-start, foreground: page-links)
#counter(page).update(1)
#chapter-head(none)[<@ write.text(words.contents) @>]
<% for part in body + appendices %>
#contents-row("<@ part.kind @>", <<@ part.id @>>)[<@ write.title(part) @>]
<% endfor %>
<% if legend %>
#block(above: 2em, breakable: false)[<@ write.blocks(legend) @>]
<% endif %>

#set page(numbering: "1")
#counter(page).update(1)
<% for part in body + appendices %>
<% set label = "[" ~ write.text(part.label) ~ "]" if part.label else "none" %>
// Part
<% if part.kind == "chapter" %>
#pagebreak(weak: true)
<% endif %>
<% if part.kind == "chapter" or loop.first %>
#set page(foreground: page-links + running-head([<@ write.title(part) if part.kind == "chapter" else "" @>], <<@ part.id @>>))
<% endif %>
#<@ part.kind @>(<<@ part.id @>>, <@ part.depth @>, <@ label @>)[<@ write.inlines(part.name) @>]

<@ write.blocks(part.blocks) @>

<% endfor %>
