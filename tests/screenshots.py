"""Retakes the manual's pictures from the demo, at 360 px: python -m tests.screenshots"""

import re
from pathlib import Path

from PIL import Image

from tests.browser import demo
from tests.reading import NUMBER, Board, integer

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def save(tab, part, name):
    tab.page.wait_for_timeout(1000)
    tab.page.mouse.move(0, 0)
    tab.page.evaluate("document.activeElement.blur()")
    part.screenshot(path=IMAGES / f"{name}.png")
    with Image.open(IMAGES / f"{name}.png") as image:
        smaller = image.convert("RGB").quantize(256)
    smaller.save(IMAGES / f"{name}.png", optimize=True)
    print(f"{name}: {part.bounding_box()['height']:.0f} px tall")


def take_turn(tab, square):
    tab.page.wait_for_timeout(1500)
    answer = Board(f"# {tab.sees(re.compile(r'= [?]'))}", {}).answer
    tab.press(square)
    tab.submit(answer)


with demo() as open_tab:
    ada, ben = (open_tab(name, height=900) for name in ("Ada", "Ben"))
    save(ada, ada.message("The week's leaderboard"), "leaderboard")
    ada.slash("help")
    save(ada, ada.message("My progress"), "home-student")

    teacher = open_tab("Teacher", height=2400)
    teacher.slash("help")
    save(teacher, teacher.message("for teachers"), "home-teacher")
    teacher.slash("class now")
    save(teacher, teacher.message("Your class now"), "class-now")
    teacher.press("More")
    teacher.press("Report")
    save(teacher, teacher.message("Class report"), "report")

    ada.slash("tictac play", opponent="Ben", best_of=3)
    ben.press("Accept")
    for tab, square in ((ada, "5"), (ben, "1"), (ada, "7"), (ben, "3")):
        take_turn(tab, square)
    ada.page.wait_for_timeout(1000)
    ada.press("Pass")
    save(ben, ben.message("STEAL"), "tictac")
    ada.slash("resign")

    ada.slash("checkers play", opponent="Ben")
    ben.press("Accept")
    for turn in range(20):
        ada.page.wait_for_timeout(1000)
        tab = ada if "Ada" in ada.sees("'s turn") else ben
        if turn > 3 and tab.messages.get_by_text("💥").count():
            break
        step = Board(tab.sees("Card:"), {}).step
        labels = tab.messages.get_by_role("button", name=re.compile(f"^{NUMBER}$")).all_inner_texts()
        label = "0" if "0" in labels and turn < 6 else labels[0]
        tab.press(label)
        tab.submit(integer(label) + step)
    save(ada, ada.message("Card:"), "checkers")
    ada.slash("resign")

    projector = open_tab("Teacher", width=1280, height=1200)
    projector.slash("tictac play", together=True, sides="Windows, Door", deck="6 to 9")
    take_turn(projector, "5")
    take_turn(projector, "1")
    projector.press("3")
    projector.submit(1)
    save(projector, projector.message("Teacher's screen"), "together")
