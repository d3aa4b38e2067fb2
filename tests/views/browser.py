"""Drives headless Chromium over its DevTools pipe, which needs no driver and no port."""

import base64
import json
import os
import shutil
import subprocess

CHROMIUM = os.name == "posix" and (shutil.which("chromium") or shutil.which("chromium-browser"))
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --remote-debugging-pipe --window-size=1300,900"
)


class Browser:
    def __init__(self, profile):
        flags = [*FLAGS.split(), f"--user-data-dir={profile}", *["--no-sandbox"] * (os.geteuid() == 0)]
        on_pipes = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh"]
        self.process = subprocess.Popen([*on_pipes, CHROMIUM, *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.session, self.unread, self.errors = {}, b"", []
        target = self.ask("Target.createTarget", url="about:blank")
        self.session = self.ask("Target.attachToTarget", flatten=True, **target)
        for domain in "Page", "Runtime", "Log":
            self.ask(f"{domain}.enable")

    def ask(self, method, **params):
        self.process.stdin.write(json.dumps({"id": 1, "method": method, "params": params, **self.session}).encode())
        self.process.stdin.write(b"\0")
        self.process.stdin.flush()
        return self.wait_for(lambda message: "id" in message)["result"]

    def wait_for(self, is_wanted):
        while True:
            while b"\0" not in self.unread:
                more = self.process.stdout.read1()
                assert more, "Chromium has ended"
                self.unread += more
            text, _, self.unread = self.unread.partition(b"\0")
            message = json.loads(text)
            if message.get("method") in ("Runtime.exceptionThrown", "Log.entryAdded"):
                self.errors.append(message["params"])
            if is_wanted(message):
                return message

    def open(self, path):
        self.ask("Page.navigate", url=path.as_uri())
        self.run("new Promise((done) => document.readyState === 'complete' ? done() : onload = () => done())")

    def run(self, script):
        answer = self.ask("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def texts(self, selector):
        return self.run(f"[...document.querySelectorAll({selector!r})].map((each) => each.textContent)")

    def click(self, selector):
        box = self.run(f"document.querySelector({selector!r}).getBoundingClientRect().toJSON()")
        where = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for event in "mousePressed", "mouseReleased":
            self.ask("Input.dispatchMouseEvent", type=event, button="left", clickCount=1, **where)
        self.run("new Promise((done) => requestAnimationFrame(() => done()))")

    def type(self, text):
        self.ask("Input.insertText", text=text)

    def press(self, key):
        self.ask("Input.dispatchKeyEvent", type="keyDown", key=key)

    def screenshot(self):
        return base64.b64decode(self.ask("Page.captureScreenshot")["data"])

    def close(self):
        self.process.communicate(timeout=30)  # it ends when its pipe closes
