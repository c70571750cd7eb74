"""Small edits of the printed text that make a failing step hold."""

from dataclasses import dataclass

from kenzan.source import Span


@dataclass(frozen=True)
class Repair:
    span: Span
    advice: str
    relations: tuple[str, ...]
