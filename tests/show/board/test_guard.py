"""What the server refuses. Each request goes to the test's own board."""

import json
import socket
from urllib.parse import urlsplit

import pytest

from paipu.show.board.guard import LARGEST_UPLOAD


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "example.test"},
        {"origin": "http://example.test"},
        {"origin": "null"},
        {"sec_fetch_site": "cross-site"},
    ],
)
def test_a_request_from_another_page_is_refused(serve, headers):
    served = serve()
    assert served.request("/api/home", "{}").status == 200
    assert served.request("/api/home", "{}", **headers).status == 403


def test_it_listens_on_the_loopback_address_alone(serve, monkeypatch):
    asked, create = [], socket.create_server
    monkeypatch.setattr(socket, "create_server", lambda address: asked.append(address) or create(address))
    serve()
    assert asked == [("127.0.0.1", 0)]


def test_on_a_network_it_needs_the_secret(serve, monkeypatch):
    create = socket.create_server
    monkeypatch.setattr(socket, "create_server", lambda _: create(("127.0.0.1", 0)))
    served = serve(on_network=True)
    assert [served.request(path).status for path in ("/", "/?key=guess")] == [403, 403]
    assert served.request("/api/home", "{}").status == 403
    cookie = served.request("/?" + urlsplit(served.address).query).getheader("set-cookie").split(";")[0]
    assert served.request("/api/home", "{}", cookie=cookie).status == 200


def test_an_oversized_upload_is_refused_before_it_is_sent(serve):
    response = serve().request("/api/take?name=big.jsonl", b"", content_length=str(LARGEST_UPLOAD + 1))
    assert (response.status, "8 MB" in response.text) == (413, True)


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("_listing", {"source": "store"}),
        ("study", {"id": "../store/paipu-store"}),
        ("study", {}),
        ("new", {"kind": "game", "game": "chess", "level": "2"}),
        ("new", {"kind": "hand", "game": "guandan", "level": "HR"}),
        ("new", {"kind": "game", "game": "gandengyan", "level": "2", "seats": 99}),
        ("open", {"source": "store", "match": "none", "hand": 1}),
        ("home", []),
    ],
)
def test_a_request_that_makes_no_sense_gets_a_sentence(serve, name, body):
    response = serve().request(f"/api/{name}", json.dumps(body))
    assert (response.status, list(json.loads(response.text))) == (422, ["error"])


def test_an_upload_is_written_only_inside_the_boards_folder(serve, tmp_path):
    serve().request("/api/take?name=../../outside.txt", "斗地主\n第1局\n地主：3\n".encode())
    assert [path.name for path in tmp_path.iterdir()] == ["board"]
    assert sorted(path.name for path in (tmp_path / "board").iterdir()) == ["hands", "store"]


def test_a_port_in_use_is_said_plainly(serve, cli):
    run = cli("serve", "--port", serve().port, "--no-browser", "--folder", "other")
    assert (run.status, "--port" in run.err) == (2, True)
