title: @TITLE@
# author: Your Name
languages: [en]   # With [ja, en], a paragraph that opens with "ja: " or "en: " belongs to one edition.
paper: a4         # a4, a5, b5 or letter
strict: true      # A step that cannot be judged fails the build, unless its row ends in "% unchecked: reason".
macros:
  T: '\mathrm{T}'
# templates: templates   # A folder of templates and styles that replace Kenzan's own.
