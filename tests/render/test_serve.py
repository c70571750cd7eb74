import random
import re
import shutil
import threading
from http.client import HTTPConnection

import pytest

from kenzan.render.preview import Preview
from kenzan.render.server import WAIT, Server


@pytest.fixture
def served(write_manual, scripted_checker, monkeypatch):
    checked = []

    def checker(documents, manual, progress):
        checked.append([document.source.file.rpartition("/")[2] for document in documents])
        return scripted_checker(documents, manual)

    monkeypatch.setattr("kenzan.render.preview.check", checker)
    folder = write_manual({"a.md": "$$a = b$$", "b.md": "two", "equations.md": "", "private.txt": "x"})
    with Server(Preview(folder), 0) as server:
        watching = threading.Event()
        watcher = threading.Thread(target=server.watch, args=[watching.set])
        watcher.start()
        watching.wait(20)
        threading.Thread(target=server.serve_forever, args=[0.02]).start()

        def get(path, **headers):
            connection = HTTPConnection(*server.server_address, timeout=20)
            connection.request("GET", path, headers=headers)
            reply = connection.getresponse()
            return reply.status, reply.read().decode()

        def edit(name, content):
            version = re.search(r"wait\?(\d+)", get("/a.html")[1])[1]
            (folder / ".saving").write_bytes(content)
            (folder / ".saving").replace(folder / name)
            assert get(f"{WAIT}?{version}")[1] != version
            return get("/a.html")[1]

        yield get, edit, checked
        server.stopped.set()
        server.shutdown()
        watcher.join()


def test_an_edit_rechecks_only_what_it_touches(served):
    get, edit, checked = served
    assert 'class="mark tested"' in edit("a.md", b"$$a = b % tested\n$$")
    assert checked[-1] == ["a.md"]
    edit("equations.md", b"changed")
    assert checked[-1] == ["a.md", "b.md", "equations.md"]
    edit("c.md", b"brand new")
    assert "brand new" in get("/search-index.js")[1]


def test_errors_show_on_the_page_until_they_are_mended(served):
    _, edit, _ = served
    assert "a.md:2" in edit("a.md", b"kept\n$$a = b % refuted: <no>\n$$")
    page = edit("a.md", b"\xff")
    assert "not UTF-8" in page
    assert "<p>kept</p>" in page
    assert "kenzan-faults" not in edit("a.md", b"fine")


def test_only_the_site_is_served_and_only_to_localhost(served):
    get, _, _ = served
    assert [get(path)[0] for path in ("/", "/assets/site.css", "/private.txt", "/a.md", "/assets/../../a.md")] == [
        200,
        200,
        404,
        404,
        404,
    ]
    assert get("/", Host="other.invalid")[0] == 403


def test_a_preview_agrees_with_a_fresh_one_after_random_edits(write_manual):
    step = "```given\nx : real\nuse (1.1)\n```\n\nSee (1.2).\n\n$$f(x) = \\k x %s$$\n"
    versions = {
        "1.1.md": [step % "", step % r"\tag{1.2}", step % "+ 1", b"\xff"],
        "sub/1.2.md": [step % "", "# Exercise 1.2: Named\n\nAs in exercise 1.1.", None],
        "equations.md": [f"```given\nx : real\n```\n\n$$f(x) := {k} x \\tag{{1.1}}$$" for k in (2, 3)],
        "kenzan.yaml": ["macros: {k: '2'}", "macros: {k: '3'}\ntitle: Three"],
    }
    folder = write_manual({name: texts[0] for name, texts in versions.items()})
    warm, generator = Preview(folder), random.Random(1)
    for _ in range(25):
        name = generator.choice(list(versions))
        text = generator.choice(versions[name])
        (folder / name).unlink(missing_ok=True) if text is None else write_manual({name: text})
        warm.refresh([folder / name])
        shutil.rmtree(folder / ".kenzan-cache", ignore_errors=True)
        (cold := Preview(folder)).refresh()
        assert warm.faults == cold.faults
        for page in ("index.html", "1.1.html", "sub/1.2.html", "search-index.js") if cold.sites else ():
            assert warm.get(page) == cold.get(page)
