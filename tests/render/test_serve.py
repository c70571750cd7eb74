import re
import threading
from http.client import HTTPConnection

import pytest

from kenzan.render.preview import Preview
from kenzan.render.server import WAIT, Server


@pytest.fixture
def served(write_manual, scripted_checker, monkeypatch):
    checked = []

    def checker(documents, manual):
        checked.append([document.source.file.rpartition("/")[2] for document in documents])
        return scripted_checker(documents, manual)

    monkeypatch.setattr("kenzan.render.preview.check", checker)
    folder = write_manual({"a.md": "$$a = b$$", "b.md": "two", "equations.md": "", "private.txt": "x"})
    with Server(Preview(folder), 0) as server:
        watcher = threading.Thread(target=server.watch, args=[lambda: None])
        watcher.start()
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
