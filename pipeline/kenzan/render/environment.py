"""Jinja, set up once: a manual's own templates come before ours."""

import json
from functools import partial
from pathlib import Path

from jinja2 import BaseLoader, Environment, StrictUndefined, TemplateNotFound
from jinja2.sandbox import SandboxedEnvironment

from kenzan.read import Manual
from kenzan.render.book import SYMBOLS, Target, Text
from kenzan.render.outline import plain
from kenzan.source import load

_PACKAGE = Path(__file__).parents[1]
# Inside the package in a wheel; beside `pipeline/` in a checkout.
TEMPLATES = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parents[1] / "templates"


def template_file(manual: Manual, name: str) -> Path | None:
    """The manual's file of that name, or ours. A leading `!` asks for ours, so that an override can extend it."""
    if ".." in name.split("/") or Path(name.removeprefix("!")).is_absolute():
        return None
    own = manual.file(manual.templates / name) if manual.templates and not name.startswith("!") else None
    ours = TEMPLATES / name.removeprefix("!")
    return own or (ours if ours.is_file() and ours.resolve().is_relative_to(TEMPLATES.resolve()) else None)


class _Loader(BaseLoader):
    def __init__(self, manual: Manual) -> None:
        self.manual = manual

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, None]:
        if not (path := template_file(self.manual, template)):
            raise TemplateNotFound(template)
        return load(path).text, str(path), None


class _Sandbox(SandboxedEnvironment):
    """Jinja's sandbox, in which the objects that can reach the disk are closed too."""

    def is_safe_attribute(self, obj: object, attr: str, value: object) -> bool:
        return not isinstance(obj, Path | Manual | Environment) and super().is_safe_attribute(obj, attr, value)


def make_environment(manual: Manual) -> Environment:
    """Templates that came with a manual run in Jinja's sandbox. Use `overlay` for other delimiters."""
    environment = (_Sandbox if manual.templates else Environment)(
        loader=_Loader(manual),
        autoescape=lambda name: bool(name and name.endswith(".html")),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(plain=plain, signs=SYMBOLS, target=Target, as_inlines=lambda text: (Text(text),))
    environment.filters["yaml_text"] = partial(json.dumps, ensure_ascii=False)
    return environment
