"""Sources are data, and what cannot be printed is reported where it stands."""

import struct
import zlib

import pytest

from kenzan.render.pdf import uplatex
from kenzan.source import InputError

SPECIAL = r"""# $ % & ~ _ ^ \ { } < > | " ` @ * [a] -- --- << >> !` // /* \input{x} ^^5c #set <a> = +"""


def png(width, height):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header, rows = struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0), bytes(width + 1) * height
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def test_special_characters_print_as_typed(print_manual, engine):
    escaped = "".join("\\" * (not sign.isalnum() and sign != " ") + sign for sign in SPECIAL)
    source = f"# {escaped}\n\n{escaped}\n\n``{SPECIAL}``\n\n```\n{SPECIAL}\n```\n\n| {escaped} |\n|-|\n| {escaped} |\n"
    book = print_manual({"kenzan.yaml": f"title: '{SPECIAL}'", "a.md": source}, engine)
    typed = "".join(SPECIAL.split())
    assert book.faults == [] and book.reader.metadata.title == SPECIAL
    assert typed in book.pages[0] and typed in book.pages[1]
    assert book.pages[2].count(typed) >= 6


def test_a_formula_that_cannot_be_typeset_is_reported_and_shown(print_manual, engine):
    rows = "a &= 1 \\\\\nb &= x^1^2 \\tag{7} \\\\\nc &= 3"
    source = f"Fine $x$.\n\nBad $\\nosuch{{y}}$.\n\n$$\n\\begin{{aligned}}\n{rows}\n\\end{{aligned}}\n$$\n"
    book = print_manual(source, engine)
    assert book.faults == [("1.1.md", 3, "math"), ("1.1.md", 8, "math")]
    assert all(piece in book.pages[2] for piece in (r"\nosuch{y}", "=1", "x^1^2(7)", "=3"))


def test_an_error_of_tex_itself_is_traced_to_its_row(needs_tex, print_manual):
    rows = "a &= 1 \\\\\nb &= \\begin{array}{c} 1 & 2 \\end{array} \\\\\nc &= 3"
    files = {"1.1.md": "Fine $x$.", "1.2.md": f"Text.\n\n$$\n\\begin{{aligned}}\n{rows}\n\\end{{aligned}}\n$$\n"}
    book = print_manual(files, "latex")
    assert book.faults == [("1.2.md", 6, "math")]
    assert "Extra alignment tab" in book.result.diagnostics[0].message and r"\begin{array}{c}" in book.text


def test_a_missing_glyph_is_reported_and_named(print_manual, engine):
    book = print_manual("Fine.\n\nA face 😀 and α ≤ 漢じ.\n", engine)
    assert book.faults == [("1.1.md", 3, "glyph")] and book.result.diagnostics[0].column == 8
    assert "Aface[U+1F600]and" in book.text and "漢じ" in book.text


def test_chinese(print_manual, engine):
    book = print_manual("# 线性回归\n\n这里我们讨论**关键**问题 $\\text{设}$。\n\n😀\n", engine)
    assert book.faults == [("1.1.md", 5, "glyph")]
    assert "线性回归这里我们讨论关键问题设。" in book.text


def test_a_name_in_han_characters_does_not_make_a_book_chinese(print_manual):
    assert "NotoSerifSC" not in print_manual("By 伊藤. " + "Some text. " * 40, pdf=False).tex


def test_no_command_of_a_source_reaches_the_engine(print_manual, engine, tmp_path):
    (outside := tmp_path / "outside.tex").write_text("PRIVATE")
    formulas = (
        rf"\input{{{outside}}}",
        rf"\text{{\input{{{outside}}}}}",
        rf"\immediate\write18{{touch {tmp_path}/ran}}",
        rf"\csname input\endcsname {outside}",
        rf"^^5cinput {outside}",
        r"\special{pdf:literal x}",
        r"\end{document}",
    )
    source = "".join(f"$$ {formula} $$\n\n" for formula in formulas)
    book = print_manual(source + rf'$\text{{"#read("{outside}")"}}$ ![picture]({outside}) Last.', engine)
    assert "PRIVATE" not in book.text and "Last." in book.text and list(tmp_path.iterdir()) == [outside]
    assert book.faults == [("1.1.md", 1 + 2 * at, "math") for at in range(len(formulas))]


def test_a_template_can_add_to_the_book_but_not_read_outside_it(print_manual, engine, tmp_path):
    name = {"latex": "latex/book.tex", "embedded": "typst/book.typ"}[engine]

    def with_title_page(content):
        override = f'<% extends "!{name}" %>\n<% block title_page %>\n{content}\n<% endblock %>\n'
        return print_manual({"kenzan.yaml": "templates: t", "a.md": "Text.", f"t/{name}": override}, engine)

    assert with_title_page("Our own").pages[0] == "Ourown"
    (outside := tmp_path / "outside.tex").write_text("PRIVATE")
    with pytest.raises(InputError, match="the PDF cannot be made"):
        with_title_page(rf"\input{{{outside}}}" if engine == "latex" else f'#read("../../../../{outside}")')


def test_pictures(print_manual, engine):
    files = {"a.md": "![](<図 a.png>)\n\n![torn](b.png)\n", "図 a.png": png(3000, 20), "b.png": png(90, 90)[:45]}
    book = print_manual(files, engine)
    assert book.faults == [("a.md", 3, "picture")] and "[torn]" in book.text
    assert len(book.poppler("pdfimages", "-list", "-").splitlines()) == 3
    assert any(path.name == "図 a.png" and name in book.tex for name, path in book.result.files.items())


def test_without_tex_the_embedded_engine_runs_and_says_why(print_manual, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    book = print_manual("Text.")
    assert book.result.engine == "Typst, since `uplatex` is not installed"
    assert book.pdf.startswith(b"%PDF") and r"\begin{document}" in book.tex
    with pytest.raises(InputError, match="`uplatex` is not installed"):
        print_manual("Text.", "latex")


def test_a_tex_that_lacks_a_font_or_a_script_is_not_suitable(needs_tex, print_manual, monkeypatch):
    russian = print_manual("Теорема.")
    assert russian.result.engine == "Typst, since TeX has no text font for Cyrillic" and "Теорема" in russian.text
    monkeypatch.setattr(uplatex, "FILES", f"{uplatex.FILES} absent.otf")
    assert print_manual("Text.").result.engine == "Typst, since TeX lacks `absent.otf`"


def test_a_windows_file_gives_the_same_book(print_manual):
    source = "# Café が\n\nOne\ntwo.\n\n$$\na = b \\tag{1}\n$$\n\n```\ncode\n```\n"
    saved = "\ufeff" + source.replace("\n", "\r\n").replace("é", "e\u0301").replace("が", "か\u3099")
    clean, windows = (print_manual({"kenzan.yaml": "title: T", "a.md": text}, pdf=False) for text in (source, saved))
    assert clean.tex == windows.tex
