"""Drive an ordinary Firefox over Marionette, its own protocol. Playwright needs a patched or newer one."""

import json
import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

from tests.web.serving import PATIENCE, wait_until

_NAMES = [os.environ.get("FIREFOX"), "firefox-esr", "firefox"]
PROGRAM = next(filter(None, (shutil.which(name) for name in _NAMES if name)), None)

_PREFERENCES = {
    "marionette.port": 0,
    # Nothing is asked of Mozilla's servers.
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.forceResolve": "127.0.0.1",
    "network.proxy.type": 0,
}


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._receive()
        self.send("WebDriver:NewSession", timeouts={"implicit": PATIENCE * 1000})

    def send(self, command, **parameters):
        message = json.dumps([0, 0, command, parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert not error, f"{command} {parameters}: {error['message']}"
        return result

    def visit(self, url):
        self.send("WebDriver:Navigate", url=url)

    def find(self, xpath):
        """Waits for the element, and gives its id."""
        (element,) = self.send("WebDriver:FindElement", using="xpath", value=xpath)["value"].values()
        return element

    def click(self, xpath):
        self.send("WebDriver:ElementClick", id=self.find(xpath))

    def fill(self, xpath, text):
        self.send("WebDriver:ElementSendKeys", id=self.find(xpath), text=text)

    def evaluate(self, expression):
        return self.send("WebDriver:ExecuteScript", script=f"return {expression}", args=[])["value"]

    def _receive(self):
        length = b""
        while (byte := self._stream.read(1)) != b":":
            assert byte, "Firefox hung up"
            length += byte
        return json.loads(self._stream.read(int(length)))


@contextmanager
def running_firefox(profile):
    """Firefox with its profile in that folder. At the end it quits as it does for a user."""
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    port = profile / "MarionetteActivePort"
    port.unlink(missing_ok=True)
    command = [PROGRAM, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, env={**os.environ, "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}) as process:
        try:
            wait_until(lambda: process.poll() is not None or (port.exists() and port.read_text()))
            address = ("127.0.0.1", int(port.read_text()))
            with socket.create_connection(address, 2 * PATIENCE) as connection, connection.makefile("rwb") as stream:
                firefox = Firefox(stream)
                yield firefox
                firefox.send("Marionette:Quit")
            process.wait(PATIENCE)
        finally:
            process.terminate()
