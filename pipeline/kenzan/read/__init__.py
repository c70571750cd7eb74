"""Source files to one `Document` tree, with exact spans."""

from kenzan.read.document import load_document, read_document
from kenzan.read.manual import Manual, find_manual
from kenzan.read.tree import Document

__all__ = ["Document", "Manual", "find_manual", "load_document", "read_document"]
