"""The peers, installed under `.bench/` with no root, when a row first asks for them."""

import os
import shutil
import sys
from functools import cache
from pathlib import Path

from race.timing import REPOSITORY, FailedError, run

HOME = REPOSITORY / ".bench"
PYTHON_PEERS = ("math-verify", "mkdocs-material", "sphinx", "myst-parser")
# What Sphinx needs of TeX beyond what Kenzan does. They are unpacked aside, so that Kenzan cannot lean on them.
SPHINX_TEX = ("latexmk", "texlive-latex-recommended", "texlive-latex-extra", "texlive-pictures", "tex-gyre")


@cache
def python_peers() -> Path:
    """The folder of their programs."""
    programs = HOME / "python/bin"
    if not all((programs / name).exists() for name in ("mkdocs", "sphinx-build")):
        print(f"installing {', '.join(PYTHON_PEERS)}", file=sys.stderr)
        run([sys.executable, "-m", "venv", programs.parent])
        run([programs / "pip", "install", "--quiet", *PYTHON_PEERS])
    return programs


def version(package: str) -> str:
    script = f"from importlib.metadata import version; print(version({package!r}))"
    return run([python_peers() / "python", "-c", script]).strip()


@cache
def quarto_environment() -> dict[str, str]:
    """Variables under which `quarto`, `pandoc` and `typst` run: those on PATH, or else conda-forge's builds."""
    if all(map(shutil.which, ("quarto", "pandoc", "typst"))):
        return {}
    if not shutil.which("micromamba"):
        raise FailedError("put quarto, pandoc and typst on PATH, or micromamba to install them")
    prefix = HOME / "conda"
    if not (prefix / "bin/quarto").exists():
        print("installing Quarto, pandoc and Typst", file=sys.stderr)
        run(["micromamba", "create", "--quiet", "--yes", "--prefix", prefix, "--channel", "conda-forge", "quarto"])
    listed = run(["micromamba", "run", "--prefix", prefix, "env", "-0"])
    variables = dict(entry.partition("=")[::2] for entry in listed.split("\0") if "=" in entry)
    # The package's own setting names the folder in which it was built.
    return variables | {"QUARTO_DENO_DOM": str(prefix / "lib/deno_dom.so")}


@cache
def sphinx_environment() -> dict[str, str]:
    """Variables under which Sphinx finds its TeX packages: the system's, or else Debian's, unpacked and indexed."""
    if shutil.which("latexmk") and run(["kpsewhich", "wrapfig.sty"], statuses=(0, 1)):
        return {}
    root = HOME / "tex"
    trees = [root / "usr/share/texlive/texmf-dist", root / "usr/share/texmf"]
    if not (trees[-1] / "ls-R").exists():
        print(f"unpacking {', '.join(SPHINX_TEX)}", file=sys.stderr)
        root.mkdir(parents=True, exist_ok=True)
        run(["apt-get", "download", *SPHINX_TEX], root)
        for package in root.glob("*.deb"):
            run(["dpkg-deb", "--extract", package, root])
            package.unlink()
        run(["mktexlsr", *trees])
    indexed = ",".join(f"!!{tree}" for tree in trees)
    known = run(["kpsewhich", "--var-value", "TEXMFDBS"]).strip()
    return {
        "PATH": f"{root / 'usr/bin'}{os.pathsep}{os.environ['PATH']}",
        "TEXMFAUXTREES": f"{indexed},",
        "TEXMFDBS": f"{{{known},{indexed}}}",
    }
