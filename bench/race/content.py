"""The same content, in the form that each side accepts."""

import json
import re
import shutil
from pathlib import Path

from kenzan.read import find_manual
from race.timing import KENZAN, Setting, run


def write(folder: Path, files: dict[str, str]) -> Path:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def copy_of_manual(setting: Setting, folder: Path) -> Path:
    shutil.copytree(setting.manual, folder, ignore=shutil.ignore_patterns(".*"))
    return folder


def plain_manual(setting: Setting) -> dict[str, str]:
    """One edition as common Markdown with `$…$`, in reading order.

    The peers are spared our work: macros are expanded, numbers are text, and figures are left out.
    """
    out = setting.scratch / "plain"
    run([KENZAN, "build", setting.manual, "--no-check", "--to", "md", "--out", out])
    folder = out / "markdown/zenn" / setting.language
    names = [path.name for path in find_manual(setting.manual).sources if path.name != "index.md"]
    pages = {}
    for name in ("index.md", *names, "equations.md", "errata.md"):
        text = (folder / name.replace(".", "_", name.count(".") - 1)).read_text("utf-8")
        text = re.sub(r"\A---\ntitle: (.*)\n(?s:.*?)---\n", lambda found: f"# {json.loads(found[1])}\n", text)
        text = re.sub(r"(?m)^(?::::+$|!\[.*)", "", re.sub(r"(?m)^:::+details ", "## ", text))
        pages[name] = text
    return pages


def mkdocs_project(folder: Path, pages: dict[str, str]) -> Path:
    """The set-up for mathematics that Material's manual gives. MathJax would typeset it later, in the browser."""
    settings = {
        "site_name": "Manual",
        "theme": {"name": "material", "font": False},
        "markdown_extensions": [{"pymdownx.arithmatex": {"generic": True}}],
    }
    return write(folder, {"mkdocs.yml": json.dumps(settings), **{f"docs/{name}": pages[name] for name in pages}})


def sphinx_project(folder: Path, pages: dict[str, str], language: str) -> Path:
    settings = {
        "project": "manual",
        "language": language,
        "extensions": ["myst_parser"],
        "myst_enable_extensions": ["dollarmath"],
        "latex_elements": {"fontpkg": "", "preamble": r"\def\lt{<}\def\gt{>}"},
    }
    contents = "\n".join(["```{toctree}", *(name for name in pages if name != "index.md"), "```"])
    configuration = "".join(f"{key} = {value!r}\n" for key, value in settings.items())
    return write(folder, {**pages, "index.md": f"{pages['index.md']}\n{contents}\n", "conf.py": configuration})


def quarto_project(folder: Path, pages: dict[str, str], language: str, font: str) -> Path:
    """A book as a site and as a PDF by Typst, the quicker of Quarto's two routes."""
    chapters = {name.removesuffix(".md") + ".qmd": text for name, text in pages.items()}
    settings = {
        "project": {"type": "book"},
        "lang": language,
        "book": {"title": "Manual", "author": "Kenzan", "output-file": "manual", "chapters": list(chapters)},
        "format": {"html": "default", "typst": {"mainfont": font}},
    }
    return write(folder, {"_quarto.yml": json.dumps(settings), **chapters})
