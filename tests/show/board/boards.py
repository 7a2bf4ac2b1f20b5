"""A running board, and a player's hands on its page."""

import http.client
import json
import threading
from urllib.parse import urlsplit

from playwright.sync_api import expect

from paipu.show.board.listing import Listing
from paipu.show.board.server import BoardServer
from paipu.store.gather import Gathered
from paipu.store.ingest import Settings
from tests.logs import SAMPLES

TYPED = (SAMPLES / "typed-hand.txt").read_text(encoding="utf-8")
#: The landlord wins by leading the 2 and then the pair. Led first, the pair is beaten.
THROWN_AWAY = """Dou Dizhu 2 players
hand 1 puzzle
landlord holds: 4 4 2
peasant holds: 6 6
landlord leads
landlord: 4 4
peasant: 6 6
"""


class Served:
    def __init__(self, folder, sources, port=0, on_network=False):
        gathered = Gathered(list(map(str, sources)), Settings()) if sources else None
        listing = gathered and Listing(gathered, gathered.tables)
        self._board = BoardServer(folder, listing, port, on_network=on_network)
        self.address = self._board.addresses[0]
        self.port = urlsplit(self.address).port
        self._thread = threading.Thread(target=self._board.run, daemon=True)
        self._thread.start()

    def stop(self):
        self._board.stop()
        self._thread.join()

    def request(self, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request("GET" if body is None else "POST", path, body, named)
        response = connection.getresponse()
        response.text = response.read().decode()
        connection.close()
        return response

    def ask(self, name, **fields):
        return json.loads(self.request(f"/api/{name}", json.dumps(fields)).text)


class Tab:
    def __init__(self, page, address):
        self.page, self.taps = page, 0
        self.notation = page.locator("#notation textarea")
        self.message = page.locator("#message")
        page.goto(address)

    def tap(self, selector):
        self.taps += 1
        self.page.tap(selector)

    def start(self, kind, game="guandan"):
        self.page.select_option("#start [name=game]", game)
        self.tap(f"#start [value={kind}]")
        self.page.wait_for_selector("#keys button")

    def paste(self, text):
        self.page.fill("#pasted", text)
        self.tap("#paste")
        expect(self.notation).to_be_visible()

    def cards(self, names):
        for name in names.split():
            self.tap(f"#keys [value='{name}']")

    def enter(self, names, seat=0):
        """Waits until the server has answered."""
        self.cards(names)
        with self.page.expect_response(
            lambda response: "/api/tap" in response.url or "/api/quiz" in response.url
        ):
            self.tap(f"#who button >> nth={seat}")
        self.page.evaluate("new Promise((done) => setTimeout(done, 30))")

    def tool(self, name):
        self.tap(f"[data-tool={name}]")

    def fits_the_screen(self):
        return self.page.evaluate(
            """() => {
                const table = document.querySelector(".v-table");
                const isTooWide = document.documentElement.scrollWidth > innerWidth;
                return !isTooWide && table.scrollHeight <= table.clientHeight;
            }"""
        )
