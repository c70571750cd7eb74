"""Steps from text files: `=== title`, the lines of a `given` block, `---`, and then one step a line."""

from pathlib import Path


def read_steps(name):
    text = Path(__file__).with_name(name).read_text("utf-8")
    blocks = [block.split("\n", 1)[1].split("---\n") for block in text.split("=== ")[1:]]
    return [(given, tex) for given, steps in blocks for tex in steps.splitlines()]
