"""The site in Chromium, opened from disk. The accessibility scan needs axe-core in `.bench/node`."""

import re
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from kenzan.render.build import Options, build

playwright = pytest.importorskip("playwright.sync_api")
pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on PATH")

AXE = Path(__file__).parents[2] / ".bench/node/node_modules/axe-core/axe.min.js"
DESKTOP, PHONE = {"width": 1280, "height": 900}, {"width": 360, "height": 740}
LONG = " + ".join(f"x_{{{n}}}" for n in range(40))
FILES = {
    "kenzan.yaml": "title: {ja: 解答集, en: Solutions}\nlanguages: [ja, en]",
    "equations.md": r"$$ E = \frac{1}{2} \sum_n y_n^2 \tag{5.138} $$",
    "5.29.md": rf"""---
title: {{ja: 勾配, en: The gradient}}
---
ja: 重み$w_i$のヘッセ行列を(5.138)から求めよ。

en: Find $\frac{{a}}{{b}}$, then use (5.138).

---

```given
w_i : real
```

$$
\begin{{aligned}}
a &= \int_0^1 \frac{{f'}}{{g}} \tag{{1.1}} \\ % rests
  &= c % unchecked: too hard
\end{{aligned}}
$$

```erratum
origin: book
printed: d
corrected: c
why: A slip.
```

$$ y = {LONG} \tag{{1.2}} $$

Also ${LONG}$.

| a | b |
|---|---|
| 1 | 2 |
""",
    "5.30.md": r"See exercise 5.29 for $x_j + \mu_j$.",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory, scripted_checker):
    folder = tmp_path_factory.mktemp("manual")
    for name, text in FILES.items():
        (folder / name).write_text(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("kenzan.render.build.check", scripted_checker)
        assert build(folder, Options(folder / "build", ("site",))).diagnostics == []
    return folder / "build/site"


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser, site):
    troubles = []

    def open_page(name="en/5.29.html", viewport=DESKTOP, **options):
        page = browser.new_page(viewport=viewport, permissions=["clipboard-read", "clipboard-write"], **options)
        page.set_default_timeout(30_000)
        page.on("pageerror", troubles.append)
        page.on("requestfailed", lambda request: "ABORTED" in request.failure or troubles.append(request.url))
        page.on(
            "request",
            lambda request: request.url.startswith(("file:", "http://127.0.0.1:")) or troubles.append(request.url),
        )
        page.goto(name if "://" in name else (site / name).as_uri())
        page.evaluate("document.fonts.ready.then(() => 0)")
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert troubles == []


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE])
def test_only_wide_formulas_scroll_and_their_numbers_stay_in_view(visit, viewport):
    page = visit(viewport=viewport)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    overflow = "rows => rows.map(row => [row.scrollWidth > row.clientWidth, row.scrollHeight > row.clientHeight])"
    assert page.eval_on_selector_all(".rows", overflow) == [[False, False], [True, False]]
    number = page.get_by_text("(1.2)").bounding_box()
    assert number["x"] + number["width"] < viewport["width"]
    assert page.evaluate("[...document.fonts].some(font => font.family.includes('Math') && font.status == 'loaded')")


def test_without_javascript_it_folds_and_shows_evidence(visit):
    page = visit(java_script_enabled=False)
    page.get_by_label("proved (conditional)").click()
    assert "Rests on" in page.locator(".evidence:visible").inner_text()
    page.keyboard.press("Escape")
    page.locator(".solution > summary").click()
    assert not page.get_by_text("A slip.").is_visible()
    assert not page.locator("#open-search").is_visible()


def test_search_knows_japanese_and_equation_numbers(visit):
    page = visit("ja/5.30.html")
    page.keyboard.press("/")
    for query, first in [
        ("ヘッセ", "演習 5.29 勾配"),
        ("演習5.30", "演習 5.30"),
        ("式（５.１３８）", "(5.138)"),
        ("5.138", "(5.138)"),
    ]:
        page.fill("#search input", query)
        playwright.expect(page.locator("#search b").first).to_have_text(first)
    page.keyboard.press("Enter")
    page.wait_for_url("**/ja/equations.html#equations--eq-5.138")


def test_hovering_a_reference_previews_it(visit):
    page = visit()
    page.get_by_role("link", name="(5.138)").hover()
    assert page.locator(".preview math").get_attribute("alttext") == r"E = \frac{1}{2} \sum_n y_n^2"


def test_copies_are_latex(visit):
    page = visit()
    page.locator(".statement p").select_text()
    page.keyboard.press("Control+c")
    assert page.evaluate("navigator.clipboard.readText()") == r"Find $\frac{a}{b}$, then use (5.138)."
    page.locator(".display").first.hover()
    page.get_by_label("Copy as LaTeX").first.click()
    expected = "\\begin{align*}\na & = \\int_0^1 \\frac{f'}{g} \\tag{1.1} \\\\\n& = c\n\\end{align*}"
    assert page.evaluate("navigator.clipboard.readText()") == expected


def test_japanese_text_has_a_gap_beside_mathematics(visit):
    formula = visit("ja/5.29.html").locator(".statement .formula")
    assert formula.evaluate(
        "span => ['marginLeft', 'marginRight'].every(side => parseFloat(getComputedStyle(span)[side]) > 2)"
    )


def test_under_a_sub_path_the_theme_and_the_page_survive_a_change_of_language(visit, site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site.parent)) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            page = visit(f"http://127.0.0.1:{server.server_port}/site/en/5.29.html")
            page.click("#theme")
            page.get_by_role("link", name="日本語").click()
            playwright.expect(page).to_have_title("演習 5.29 勾配 – 解答集")
            playwright.expect(page.locator("body")).to_have_css("background-color", "rgb(22, 24, 29)")
        finally:
            server.shutdown()


def test_a_subscript_stays_level_under_a_letter_with_a_tail(visit):
    tops = visit("en/5.30.html").eval_on_selector_all(
        "msub > :last-child", "all => all.map(one => one.getBoundingClientRect().top)"
    )
    assert tops[0] == pytest.approx(tops[1], abs=0.5)


def test_a_served_page_reloads_and_shows_a_slip(visit, write_manual):
    step = "```given\nx : real\n```\n\n$$\n(x+1)^2 = x^2 %s 2x + 1\n$$\n"
    folder = write_manual({"a.md": step % "+"})
    command = [Path(sys.executable).with_name("kenzan"), "serve", folder.name, "--port", "0"]
    with subprocess.Popen(command, cwd=folder.parent, stdout=subprocess.PIPE, text=True) as server:
        try:
            page = visit(re.search(r"http://\S+", server.stdout.readline())[0] + "a.html")
            playwright.expect(page.locator(".marks .proved")).to_be_visible()
            (folder / "a.md").write_text(step % "-")
            playwright.expect(page.locator("#kenzan-faults")).to_contain_text("a.md:6", timeout=30_000)
            playwright.expect(page.locator(".marks .refuted")).to_be_visible()
            page.close()
        finally:
            server.terminate()


@pytest.mark.skipif(not AXE.is_file(), reason="axe-core is not installed")
@pytest.mark.parametrize(
    ("name", "viewport", "scheme", "click"),
    [
        ("index.html", PHONE, "light", None),
        ("en/index.html", DESKTOP, "dark", "#open-search"),
        ("en/5.29.html", DESKTOP, "light", ".marks"),
        ("ja/5.29.html", PHONE, "dark", None),
        ("en/errata.html", DESKTOP, "light", None),
        ("ja/verification.html", PHONE, "light", None),
    ],
)
def test_accessibility(visit, name, viewport, scheme, click):
    page = visit(name, viewport, color_scheme=scheme)
    if click:
        page.locator(click).first.click()
    page.add_script_tag(path=AXE)
    violations = page.evaluate("axe.run({preload: false})")["violations"]
    assert [(found["id"], found["nodes"][0]["html"]) for found in violations] == []
