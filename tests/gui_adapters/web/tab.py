"""A browser tab on the board, worked as a person works it."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

PHONE, SIDEWAYS, TABLET, DESKTOP = (320, 568), (568, 320), (768, 1024), (1020, 730)
expect.set_options(timeout=30_000)


class Tab:
    """Phones are touched, and a desktop has a mouse."""

    def __init__(self, browser, served, size=DESKTOP, reduced_motion="reduce", **options):
        self.served, self.touch, self.faults = served, size != DESKTOP, []
        viewport = dict(zip(("width", "height"), size, strict=True))
        context = browser.new_context(
            viewport=viewport,
            has_touch=self.touch,
            is_mobile=self.touch,
            reduced_motion=reduced_motion,
            **options,
        )
        self.page = page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on(
            "console", lambda said: "Failed to load resource" in said.text or self.faults.append(said.text)
        )
        page.on("request", lambda sent: sent.url.startswith(served.link) or self.faults.append(sent.url))
        page.goto(served.link)
        expect(page.locator("#board")).to_be_visible()

    def square(self, number):
        return self.page.locator(f"[data-square='{number}']")

    def marked(self, mark):
        squares = self.page.locator(f".square.{mark}").evaluate_all("all => all.map(it => it.dataset.square)")
        return set(map(int, squares))

    def centre(self, number):
        box = self.square(number).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, *squares):
        for square in squares:
            (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*self.centre(square))

    def drag(self, origin, target, wide=0.0):
        """It lets go `wide` squares to the right of the target's centre."""
        (x, y), (to_x, to_y) = self.centre(origin), self.centre(target)
        to_x += wide * self.square(target).bounding_box()["width"]
        if not self.touch:
            self.page.mouse.move(x, y)
            self.page.mouse.down()
            self.page.mouse.move(to_x, to_y, steps=4)
            self.page.mouse.up()
            return
        device = self.page.context.new_cdp_session(self.page)
        for step, kind in enumerate(("touchStart", *["touchMove"] * 4)):
            point = {"x": x + (to_x - x) * step / 4, "y": y + (to_y - y) * step / 4}
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def press(self, *names):
        """Buttons by their names, in the topmost dialog if there is one."""
        for name in names:
            dialogs = self.page.locator("dialog[open]")
            button = (dialogs.last if dialogs.count() else self.page).get_by_role(
                "button", name=name, exact=True
            )
            (button.first.tap if self.touch else button.first.click)()

    def keys(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def shows(self, words, where="#status"):
        expect(self.page.locator(where)).to_contain_text(words)
        expect(self.page.locator(where)).to_be_visible()

    def focus(self):
        return self.page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.innerText")

    def overflow(self, where="html"):
        """How far it can be scrolled, across and down."""
        return self.page.locator(where).evaluate(
            "it => [it.scrollWidth - it.clientWidth, it.scrollHeight - it.clientHeight]"
        )

    def violations(self):
        """What axe-core finds, with the rules of WCAG 2.2 that it leaves off by default."""
        if not (axe := os.environ.get("AXE_CORE")):
            (pytest.fail if os.environ.get("CI") else pytest.skip)("AXE_CORE must be the path of axe.min.js")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Path(axe).read_text(encoding="utf-8") + ";0")
        found = self.page.evaluate(
            "axe.run({preload: false, resultTypes: ['violations'], rules: {'target-size': {enabled: true}}})"
            ".then(results => results.violations)"
        )
        return [
            (rule["id"], node["html"], node["failureSummary"]) for rule in found for node in rule["nodes"]
        ]
