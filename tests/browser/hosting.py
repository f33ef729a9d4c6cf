"""Stand-ins for a poor connection, and for the page in which Community Cloud frames an app."""

import queue
import socket
import threading
import time
from contextlib import suppress

from tests.browser.driver import Visitor

BASE = "/~/+"
DELAY_SECONDS, BYTES_A_SECOND = 0.15, 1_000_000
# It keeps its address from the two messages that Streamlit's own page sends to a host for that.
HOST = """<!doctype html><body style="margin: 0">
<iframe name="app" style="border: 0; width: 100vw; height: 99vh" sandbox="allow-downloads
  allow-forms allow-modals allow-popups allow-same-origin allow-scripts"></iframe>
<script>
document.querySelector("iframe").src = "/~/+" + location.pathname + location.search;
addEventListener("message", ({data}) => {
  if (data.stCommVersion !== 1) return;
  if (data.type === "SET_QUERY_PARAM")
    history.replaceState(null, "", location.pathname + data.queryParams);
  if (data.type === "SET_CURRENT_PAGE_NAME")
    history.replaceState(null, "", "/" + data.currentPageName + location.search);
});
</script>"""


class FramedVisitor(Visitor):
    patience = 500

    def __init__(self, browser, address):
        super().__init__(browser, address)
        self.context.route(
            lambda url: url.startswith(address) and BASE not in url,
            lambda route: route.fulfill(body=HOST, content_type="text/html"),
        )

    @property
    def app(self):
        return self.page.frame("app")


class SlowLine:
    """Passes connections on to a port on loopback, late and slowly, until it is cut."""

    def __init__(self, port):
        self._port, self._ends, self.is_cut = port, [], False
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        _in_background(self._accept)

    def __enter__(self):
        return self

    def __exit__(self, *_fault):
        self.cut()
        self._listener.close()

    def cut(self):
        self.is_cut = True
        while self._ends:
            _hang_up(self._ends.pop())

    def _accept(self):
        while True:
            near, _address = self._listener.accept()
            far = socket.socket()
            if self.is_cut or far.connect_ex(("127.0.0.1", self._port)):
                near.close()
                far.close()
                continue
            self._ends += near, far
            for source, sink in ((near, far), (far, near)):
                on_the_way = queue.SimpleQueue()
                _in_background(_take, source, on_the_way)
                _in_background(_deliver, on_the_way, sink)


def _in_background(job, *arguments):
    def run():
        with suppress(OSError):
            job(*arguments)

    threading.Thread(target=run, daemon=True).start()


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)


def _take(source, on_the_way):
    with suppress(OSError):
        while chunk := source.recv(65536):
            on_the_way.put((time.monotonic() + DELAY_SECONDS, chunk))
    on_the_way.put((0, b""))


def _deliver(on_the_way, sink):
    for due, chunk in iter(on_the_way.get, (0, b"")):
        time.sleep(max(due - time.monotonic(), 0) + len(chunk) / BYTES_A_SECOND)
        sink.sendall(chunk)
    _hang_up(sink)
