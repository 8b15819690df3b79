"""Playing the demo's games through its page, by buttons and typed commands turn about."""

import re
from collections import Counter

from bot.demo.simulation import MEMBERS


async def play_casting_round(visitor):
    prompt = visitor.messages.filter(has_text="pick a question for").last
    director = re.search(r"@(\w+), pick", await prompt.inner_text())[1]
    pressing, *typing = (name for name in MEMBERS if name != director)
    await visitor.switch_to(director)
    await visitor.press("Pick a question")
    await visitor.press("Ask 1")

    await visitor.switch_to(pressing)
    await visitor.press("Answer…")
    await visitor.dialog.get_by_role("textbox").fill("<b>Never</b> on a *Sunday*")
    await visitor.pick("Submit")
    for agent in typing:
        await visitor.switch_to(agent)
        await visitor.type(f"/casting answer Ask my agent: {agent} is busy")

    await visitor.switch_to(director)
    await visitor.press("Place the answers")
    for face in range(len(MEMBERS) - 1):
        await visitor.press("Put it under a face")
        await visitor.tap(visitor.dialog.locator(".option").nth(face))
    await visitor.press("in the box")

    await visitor.switch_to(pressing)
    await visitor.press("1 right")
    for agent in typing:
        await visitor.switch_to(agent)
        await visitor.type("/casting bet correct:2")


async def play_casting(visitor):
    await visitor.press("Start")
    for _ in MEMBERS:
        await play_casting_round(visitor)


async def play_movie_maker(visitor, random):
    """The short game, against the computers, by the first button that moves it on."""
    await visitor.type("/game options choose:variant short")
    assert await visitor.messages.filter(has_text="Length: short").count()
    await visitor.press("Start")
    prompts = visitor.page.locator("article:not(.private)", has=visitor.page.locator(".row"))
    answer = visitor.page.locator("article.private:last-child")
    tries = Counter()
    while not await visitor.messages.get_by_role("button", name="Rematch").count():
        prompt = await prompts.last.get_attribute("id")
        buttons = await prompts.last.locator(".row button:enabled").all()
        if tries[prompt] >= 3 * len(buttons):
            shown = await visitor.page.locator("article, #notice").all_inner_texts()
            raise AssertionError(f"stuck after {tries[prompt]} tries, with {shown[-22:]}")
        button = buttons[tries[prompt] % len(buttons)]
        # `/pass` asks which is meant if two things are open, so a second go is by the buttons.
        may_type = tries[prompt] < len(buttons) and random.random() < 0.5
        tries[prompt] += 1
        if may_type and (command := _as_command(await button.inner_text())):
            await visitor.type(command)
            continue
        await visitor.tap(button)
        while await visitor.answer_dialog(random):
            pass
        if await (confirm := answer.locator(".row button:enabled")).count():
            await visitor.tap(confirm.first)
            while await visitor.answer_dialog(random):
                pass


def _as_command(label):
    if bid := re.match(r"Bid £(\S+)", label):
        return f"/bid {bid[1]}"
    if label.startswith("Buy for"):
        return "/buy"
    return {"🎲 Roll": "/roll", "Pass": "/pass", "No thanks": "/pass"}.get(label)
