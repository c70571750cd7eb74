"""Restore mathematics that copying, scraping or converting has garbled.

>>> restore(r"Let α2\\alpha^2α2 be small.").text
'Let $\\\\alpha^2$ be small.'
"""

from kenzan.restore.engine import MAX_INPUT, Change, Restored, restore

__all__ = ["MAX_INPUT", "Change", "Restored", "restore"]
