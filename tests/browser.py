"""Driving `mathclub demo` in headless Chromium."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

MATHCLUB = shutil.which("mathclub", path=Path(sys.executable).parent)
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
LOOPBACK_ONLY = [
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


class Tab:
    def __init__(self, browser, url, who, width=360, height=740):
        size = {"width": width, "height": height}
        # The page's security policy would refuse Playwright's polling.
        self.page = browser.new_page(viewport=size, device_scale_factor=2, bypass_csp=True)
        self.page.set_default_timeout(20_000)
        self.page.goto(url)
        self.messages = self.page.locator("#channel-message-list")
        self.ready()
        self.page.select_option("#viewer-picker", label=who)
        self.ready()

    def ready(self):
        self.page.wait_for_timeout(250)
        self.page.wait_for_function("() => window.simcordPreview?.ready")

    def slash(self, command, **options):
        page = self.page
        page.click("#channel-composer-input")
        page.keyboard.type(f"/{command}")
        page.get_by_role("option").filter(has_text=f"/{command}").first.click()
        for name, value in options.items():
            field = page.locator(f'input[data-option="{name}"]')
            if not field.count():
                page.click(".command-ghost")
                page.click(f'.command-suggestion[data-value="{name}"]')
            field.fill(str(value))
            if not str(value).lstrip("-").isdigit() and name != "sides":
                page.locator(".command-suggestion").filter(has_text=str(value)).first.click()
        page.click("#send-message")
        self.ready()

    def press(self, label):
        name = re.compile(f"^(:?open_square_)?{re.escape(label)}:?$")
        self.messages.get_by_role("button", name=name).last.click()
        self.ready()

    def submit(self, value):
        self.page.locator("#modal-root input").first.fill(str(value))
        self.page.get_by_role("button", name="Submit").click()
        self.ready()

    def message(self, words):
        return self.messages.locator("> *").filter(has_text=words).last

    def height(self, words):
        return self.message(words).bounding_box()["height"]

    def sees(self, text):
        found = self.messages.get_by_text(text).last
        found.wait_for()
        return found.inner_text()


@contextmanager
def demo_address():
    with subprocess.Popen([MATHCLUB, "demo", "--no-browser"], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1\S+", server.stdout.readline())
            assert address, "`mathclub demo` did not start: see its stderr"
            yield address[0]
        finally:
            server.terminate()
    assert server.returncode == 0


@contextmanager
def demo():
    """Yields a function that opens a phone-sized tab as someone."""
    with demo_address() as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=LOOPBACK_ONLY)
        yield lambda who, **size: Tab(browser, url, who, **size)


needs_a_browser = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="no Chromium or Chrome on PATH")
