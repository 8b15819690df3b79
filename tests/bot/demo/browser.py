"""The demo's page in the system's Chromium, at a phone's size."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = {"width": 390, "height": 844}
PATIENCE = 120_000  # milliseconds; only a page that is stuck ever waits so long


class Visitor:
    """Somebody using the page. Each step returns once the page has shown what came of it."""

    def __init__(self, page):
        self.page = page
        self.messages = page.locator("article")
        self.dialog = page.locator("dialog[open]")
        self.notice = page.locator("#notice")
        self.box = page.get_by_label("Message")
        self.taps = self.lines = 0

    async def settle(self):
        await self.page.locator("main[aria-busy=false]").wait_for()

    async def tap(self, control):
        self.taps += 1
        await control.tap()
        await self.settle()

    async def press(self, label):
        """The newest button whose label has these words."""
        await self.tap(self.messages.get_by_role("button", name=label).last)

    async def pick(self, label):
        """An option or a button of the open dialog."""
        await self.tap(self.dialog.locator("button, label").filter(has_text=label).first)

    async def type(self, text):
        self.lines += 1
        await self.box.fill(text)
        await self.box.press("Enter")
        await self.settle()

    async def switch_to(self, member):
        await self.tap(self.page.get_by_role("navigation").get_by_role("button", name=member))

    async def speak(self, language):
        await self.tap(self.page.get_by_role("button", name="Language", exact=True))
        await self.pick(language)

    async def go_to(self, channel):
        await self.tap(self.page.locator("#channel"))
        await self.pick(channel)

    async def skip(self, how_far):
        await self.tap(self.page.get_by_role("button", name="Skip ahead"))
        await self.pick(how_far)

    async def newest(self):
        return await self.messages.last.inner_text()

    async def newest_id(self):
        return int((await self.messages.last.get_attribute("id")).removeprefix("message-"))

    def controls_of(self, message_id):
        """The message's buttons and selects that can be used."""
        return self.page.locator(f"#message-{message_id} button:enabled:not(.link)")

    async def answer_dialog(self, random):
        """Choose from the open list, or fill in the open form. False if there is neither."""
        if not await self.dialog.count():
            return False
        for field in await self.dialog.locator("input[required], textarea[required]").all():
            await field.fill("90k")
        for select in await self.dialog.locator("select[required]").all():
            await select.select_option(index=1)
        if options := await self.dialog.locator(".option").all():
            await self.tap(random.choice(options))
            if not await self.dialog.get_by_role("button", name="Done").count():
                return True
        await self.tap(self.dialog.locator(".primary"))
        return True


@asynccontextmanager
async def visiting(address, viewport=PHONE):
    """Fails if a script on the page does, or if the page is loaded a second time."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        page = await browser.new_page(viewport=viewport, has_touch=True, locale="en-GB")
        page.set_default_timeout(PATIENCE)
        faults = []
        page.on("pageerror", faults.append)
        await page.goto(address)
        page.on("framenavigated", lambda frame: faults.append("reloaded"))
        visitor = Visitor(page)
        await visitor.settle()
        yield visitor
        await browser.close()
        assert faults == []
