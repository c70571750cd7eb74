"""Running upLaTeX and dvipdfmx, and reading what they complain of."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from kenzan.render.pdf.fonts import folders
from kenzan.render.pdf.run import Run

PROGRAMS = ("uplatex", "dvipdfmx", "kpsewhich")
FILES = (
    "ujreport.cls amsmath.sty amssymb.sty graphicx.sty color.sty longtable.sty array.sty expl3.sty "
    "uptex-haranoaji.map HaranoAjiMincho-Regular.otf HaranoAjiGothic-Medium.otf"
)
SOURCE = "book.tex"
CHINESE_FONT = "unicode NotoSerifSC-Regular.otf"
# Files are opened in the working folder and TeX's own trees alone, no program is started to make a font, and the
# log's lines are not folded.
SETTINGS = {"openin_any": "p", "openout_any": "p", "MKTEXTFM": "0", "MKTEXPK": "0", "max_print_line": "10000"}

_ERROR = re.compile(r"^(?:(\S+?):(\d+):|!) (.+)", re.MULTILINE)
_OVERFULL = re.compile(r"^Overfull \\hbox \(([\d.]+)pt too wide\).*? at lines? (\d+)", re.MULTILINE)
_PAGES = re.compile(r"^kenzan pages: (\S+)", re.MULTILINE)
_COMPLAINT = re.compile(r"(?:dvipdfmx:fatal|dvipdfmx:warning|libpng error): (?!No character mapping)(.+)")
_NO_GLYPH = re.compile(r"No character mapping available\.\s+CMap name: \S+\s+input str: <([0-9a-f]+)>")


def lacking() -> str | None:
    """What this machine lacks to compile our `.tex`, or None if its TeX is suitable."""
    for program in PROGRAMS:
        if not shutil.which(program):
            return f"`{program}` is not installed"
    found = subprocess.run(["kpsewhich", "-progname=uplatex", *FILES.split()], capture_output=True, check=False).stdout
    return next((f"TeX lacks `{name}`" for name in FILES.split() if name.encode() not in found), None)


def compile_book(tex: str, folder: Path, driver: str) -> Run:
    """Compile `tex` in one pass. `driver` sets the contents last, and reports the order in which the pages belong."""
    (folder / SOURCE).write_text(tex, encoding="utf-8")
    (folder / "one-pass.tex").write_text(driver, encoding="utf-8")
    options = (
        "-no-shell-escape",
        "-interaction=batchmode",
        "-halt-on-error",
        "-file-line-error",
        "-kanji=utf8",
        "-no-guess-input-enc",
    )
    latex = _run(folder, "uplatex", *options, "one-pass.tex")
    log_file = folder / "one-pass.log"
    log = log_file.read_text(encoding="utf-8", errors="replace") if log_file.exists() else latex.stdout
    if latex.returncode:
        if not (fault := _ERROR.search(log)):
            return Run(error=log.strip()[-300:])
        return Run(error=fault[3].rstrip("."), line=int(fault[2]) if fault[1] == f"./{SOURCE}" else 0)
    pages = ["-s", found[1]] if (found := _PAGES.search(log)) else []
    made = _run(folder, "dvipdfmx", "-z", "6", *pages, "-o", "book.pdf", "one-pass.dvi")
    # It only warns of a picture that it could not include, and leaves a blank.
    if made.returncode or "Interpreting special command" in made.stdout:
        complaints = _COMPLAINT.findall(made.stdout) or [made.stdout[-300:]]
        return Run(error="dvipdfmx: " + complaints[0].strip().rstrip("."))
    overfull = [(int(line), float(points)) for points, line in _OVERFULL.findall(log)]
    return Run((folder / "book.pdf").read_bytes(), overfull=overfull, missing=_missing(tex, made.stdout))


def _missing(tex: str, messages: str) -> set[str]:
    """dvipdfmx names as many of a character's UTF-16 bytes as it took to see that no glyph begins so."""
    starts = tuple(_NO_GLYPH.findall(messages))
    if not starts and CHINESE_FONT not in tex:
        return set()
    characters = {*tex, *(chr(int(code, 16)) for code in re.findall(r'\\kchar"([0-9A-F]+)', tex))}
    wide = sorted(each for each in characters if not each.isascii())
    if CHINESE_FONT in tex:  # Of this one's missing glyphs it says nothing, so the other engine is asked.
        from kenzan.render.pdf import embedded

        return embedded.missing(wide, '#set text(font: "Noto Serif SC", fallback: false)')
    return {each for each in wide if each.encode("utf-16-be").hex().startswith(starts)}


def _run(folder: Path, *command: str) -> subprocess.CompletedProcess[str]:
    font_path = os.pathsep.join((*folders(), os.environ.get("OPENTYPEFONTS", "")))
    # A fixed date also fixes the PDF's identifier and the names of its font subsets.
    environment = {"SOURCE_DATE_EPOCH": "0", **os.environ, "FORCE_SOURCE_DATE": "1", "OPENTYPEFONTS": font_path}
    return subprocess.run(
        command,
        cwd=folder,
        env=environment | SETTINGS,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
