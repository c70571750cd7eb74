"""A manual: a folder of sources and its optional `kenzan.yaml`."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from kenzan.read.definitions import configured_macros, lift_definitions
from kenzan.source import Diagnostic, InputError, load
from kenzan.tex.macros import Macro

CONFIG = "kenzan.yaml"
# Every folder that a build writes holds this list of its files, and is never read as source.
MANIFEST = ".kenzan-files"
MAX_YAML = 20_000
PAPERS = ("a4", "a5", "b5", "letter")
KEYS = ("title", "subtitle", "author", "languages", "macros", "paper", "strict", "equations", "templates", "chapters")
_NOT_SOURCES = {"node_modules", "__pycache__", "site-packages"}

# One text for every language (under the key ""), or one for each.
Translated = Mapping[str, str]


@dataclass(frozen=True)
class Manual:
    root: Path
    title: Translated = field(default_factory=dict)
    subtitle: Translated = field(default_factory=dict)
    author: Translated = field(default_factory=dict)
    # Empty when none is configured: then there is one edition, and `ja: ` is plain text.
    languages: tuple[str, ...] = ()
    macros: Mapping[str, Macro] = field(default_factory=dict)
    paper: str = "a4"
    strict: bool = False
    equations: Path | None = None
    templates: Path | None = None
    # Titles of chapters, by number or by folder.
    chapters: Mapping[str, Translated] = field(default_factory=dict)

    @cached_property
    def sources(self) -> tuple[Path, ...]:
        """The Markdown files in reading order, without the quoted equations."""
        return tuple(path for path in self.files_under(self.root) if path != self.equations)

    @property
    def files(self) -> tuple[Path, ...]:
        """Every source in reading order, the quoted equations last."""
        return (*self.sources, *filter(None, [self.equations]))

    def files_under(self, folder: Path, suffixes: tuple[str, ...] = (".md",)) -> list[Path]:
        """Source files in reading order: 5.9 before 5.10, and an index or README first."""
        found: list[Path] = []
        for parent, folders, names in os.walk(folder):
            if MANIFEST in names or Path(parent) == self.templates:
                folders.clear()
                continue
            folders[:] = sorted((name for name in folders if name[0] != "." and name not in _NOT_SOURCES), key=_order)
            paths = (Path(parent, name) for name in sorted(names, key=_order) if name.lower().endswith(suffixes))
            found += [path for path in paths if path.name[0] != "." and self._is_source(path)]
        return found

    def _is_source(self, path: Path) -> bool:
        return bool(self.file(path)) if path.is_symlink() else path.is_file()

    def file(self, path: Path) -> Path | None:
        """`path`, if it is a file that lies inside the manual once links are followed."""
        try:
            return path if path.is_file() and path.resolve().is_relative_to(self.root.resolve()) else None
        except (OSError, ValueError):
            return None


def _order(name: str) -> tuple[bool, list[str | int]]:
    stem = name.lower().removesuffix(".md")
    parts = re.split(r"([0-9]+)", stem)
    return stem not in {"index", "readme", "_index"}, [int(part) if at % 2 else part for at, part in enumerate(parts)]


def translated(value: object) -> Translated:
    if isinstance(value, dict):
        return {language: text for language, text in value.items() if text and isinstance(text, str)}
    return {"": value} if isinstance(value, str) and value else {}


def in_language(texts: Translated, language: str) -> str:
    """The text for `language`, else the one for all, else any."""
    return texts.get(language) or texts.get("") or texts.get("why") or next(iter(texts.values()), "")


def read_yaml(text: str, file: str, first_line: int = 1) -> dict[str, object]:
    """A YAML mapping in which every scalar is a string."""
    import yaml

    line, problem = 0, "expected `key: value` lines"
    try:
        if len(text) > MAX_YAML:
            problem = f"the YAML is over the limit of {MAX_YAML:,} characters"
        elif isinstance(table := yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)) or {}, dict):
            return table
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        line, problem = mark.line if mark else 0, f"not valid YAML ({getattr(error, 'problem', 'unreadable')})"
        if re.search("(?m)^ *\t|:\xa0", text):
            problem += "; it takes plain spaces, not tabs or no-break spaces"
    raise InputError(Diagnostic("error", "config", problem, file, first_line + line))


def find_manual(path: Path) -> Manual:
    """The manual that holds `path`. With no `kenzan.yaml` at or above it, its own folder is one."""
    folder = path if path.is_dir() else path.parent
    for above in (absolute := Path(os.path.abspath(folder)), *absolute.parents):
        if (above / CONFIG).is_file():
            return _configured(above if folder.is_absolute() else Path(os.path.relpath(above)))
        if (misnamed := above / "kenzan.yml").is_file():
            raise InputError(Diagnostic("error", "config", f"rename this to {CONFIG}", str(misnamed)))
    bare = Manual(folder)
    macros = _macros_in(bare.file(folder / "macros.tex"))
    return Manual(folder, macros=macros, equations=bare.file(folder / "equations.md"))


def _macros_in(path: Path | None) -> dict[str, Macro]:
    return lift_definitions(load(path).text)[1] if path else {}


def _configured(root: Path) -> Manual:
    source = load(root / CONFIG)
    table = read_yaml(source.text, source.file)
    bare = Manual(root)

    def require(holds: object, key: str, message: str) -> None:
        if not holds:
            line = source.text.count("\n", 0, max(0, f"\n{source.text}".find(f"\n{key}"))) + 1
            raise InputError(Diagnostic("error", "config", f"`{key}` {message}", source.file, line))

    def file(key: str, default: str) -> Path | None:
        name = table.get(key)
        found = bare.file(root / (name if isinstance(name, str) else default))
        require(found or not isinstance(name, str), key, "must name a file inside the manual")
        return found

    for key in table:
        require(key in KEYS, key, f"is not a setting; the settings are {', '.join(KEYS)}")
    listed = table.get("languages", [])
    languages = re.findall(r"[^\s,]+", listed) if isinstance(listed, str) else listed
    codes = isinstance(languages, list) and all(re.fullmatch(r"[a-z]{2}(-[A-Za-z]+)?", str(x)) for x in languages)
    require(codes, "languages", "must be a list of language codes, such as [ja, en]")
    paper, strict = (str(table.get(key, default)).lower() for key, default in (("paper", "a4"), ("strict", "no")))
    require(paper in PAPERS, "paper", f"is one of {', '.join(PAPERS)}")
    require(strict in {"true", "false", "yes", "no"}, "strict", "is true or false")
    templates = root / str(table["templates"]) if "templates" in table else None
    inside = not templates or (templates.is_dir() and templates.resolve().is_relative_to(root.resolve()))
    require(inside, "templates", "must name a folder inside the manual")
    chapters = table.get("chapters") or {}
    require(isinstance(chapters, dict), "chapters", "must give a title for each chapter number or folder")
    assert isinstance(languages, list) and isinstance(chapters, dict)
    return Manual(
        root,
        translated(table.get("title")),
        translated(table.get("subtitle")),
        translated(table.get("author")),
        tuple(dict.fromkeys(languages)),
        _macros_in(file("macros", "macros.tex")) | configured_macros(table.get("macros")),
        paper,
        strict in {"true", "yes"},
        file("equations", "equations.md"),
        templates,
        {key: translated(title) for key, title in chapters.items()},
    )
