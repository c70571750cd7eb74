"""An edition as a `.tex` file and a PDF, made by upLaTeX or by the embedded Typst engine."""

from kenzan.render.pdf.press import Engine, Typeset, typeset

__all__ = ["Engine", "Typeset", "typeset"]
