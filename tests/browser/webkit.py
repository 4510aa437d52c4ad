"""Drive WebKitGTK, which has Safari's engine, over WebDriver. It has no headless mode, so it needs a display."""

import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress

import httpx

from tests.web.serving import PATIENCE, wait_until

IS_INSTALLED = all(map(shutil.which, ["WebKitWebDriver", "xvfb-run"]))


class WebKit:
    def __init__(self, client):
        self._client, self._session = client, "/session"
        capabilities = {"alwaysMatch": {"timeouts": {"implicit": PATIENCE * 1000}}}
        self._session += "/" + self._send("", capabilities=capabilities)["sessionId"]

    def visit(self, url):
        self._send("/url", url=url)

    def find(self, xpath):
        """Waits for the element, and gives its id."""
        (element,) = self._send("/element", using="xpath", value=xpath).values()
        return element

    def click(self, xpath):
        self._send(f"/element/{self.find(xpath)}/click")

    def fill(self, xpath, text):
        self._send(f"/element/{self.find(xpath)}/value", text=text)

    def evaluate(self, expression):
        return self._send("/execute/sync", script=f"return {expression}", args=[])

    def _send(self, path, **parameters):
        response = self._client.post(self._session + path, json=parameters)
        shown = self.evaluate("document.body.innerText") if response.is_error and path == "/element" else ""
        assert response.is_success, f"{path} {parameters}: {response.text}\n{shown}"
        return response.json()["value"]


@contextmanager
def running_webkit(home):
    """Under automation it keeps nothing on disk, as in a private window."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    # Without a graphics card, compositing costs more than the page does.
    environment = {**os.environ, "HOME": str(home), "NO_AT_BRIDGE": "1", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    client = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=2 * PATIENCE)

    def answers():
        assert driver.poll() is None, "WebKitWebDriver stopped"
        with suppress(httpx.TransportError):
            return client.get("/status").is_success
        return False

    with subprocess.Popen(command, env=environment, start_new_session=True) as driver, client:
        try:
            wait_until(answers)
            yield WebKit(client)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)
