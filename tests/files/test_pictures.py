import io
from itertools import pairwise

from PIL import Image, ImageColor, ImageFont

from bot.files import large_board, pictures
from bot.files.pictures import PAPER, SCALE, colour_for, enough_for_a_map, heat_map
from bot.rules.cards import MAP, Sum
from bot.rules.cards.decks import BUILT_IN
from bot.rules.learning.progress import Tally
from bot.views.common.text import can_be_drawn


def pixels_of(colour, tally):
    image = Image.open(io.BytesIO(heat_map({Sum(7, "+", 5): tally})))
    return {rgb: n for n, rgb in image.getcolors(100_000)}[ImageColor.getrgb(colour)]


def test_the_scale_reads_in_grey_and_too_few_answers_is_furthest_from_bad():
    greys = [ImageColor.getcolor(colour, "L") for colour in (PAPER, *(colour for _, colour, _ in SCALE))]
    assert all(lighter - darker >= 20 for lighter, darker in pairwise(greys))
    assert [colour_for(Tally(*tally)) for tally in ((0, 2), (0, 3), (3, 3))] == [None, SCALE[-1][1], SCALE[0][1]]


def test_only_enough_wrong_answers_darken_a_square():
    worst = SCALE[-1][1]
    key_only = pixels_of(worst, Tally(3, 3))
    assert (
        pixels_of(worst, Tally(0, 2))
        == pixels_of(worst, Tally(0, 1, timeouts=9))
        == key_only
        < pixels_of(worst, Tally(0, 3))
    )


def test_one_big_sum_does_not_squash_the_map():
    facts = {card: Tally(0 if card.b == 7 else 3, 3) for card in BUILT_IN["within-20"]}
    plain, with_big = heat_map(facts), heat_map(facts | {Sum(850, "+", 120): Tally(0, 1)})
    below_title = [Image.open(io.BytesIO(png)).crop((0, 60, 680, 1270)).tobytes() for png in (plain, with_big)]
    assert below_title[0] == below_title[1]


def test_a_heat_map_waits_for_enough_answers():
    facts = [Sum(n, "+", 1) for n in range(12)]
    assert enough_for_a_map({card: Tally(3, 3) for card in facts})
    assert not enough_for_a_map({card: Tally(2, 2, timeouts=5) for card in facts})


def test_every_letter_that_we_draw_has_a_shape_of_its_own():
    assert all(can_be_drawn(skill.title + skill.cards[-1].solved) for skill in MAP)
    signs = {*filter(can_be_drawn, map(chr, range(0x2300)))} - {" ", "\xa0", "\xad"}
    for path in (pictures.SourceSansPro, large_board.SourceSansProBold):
        font = ImageFont.truetype(path, 40)
        missing = bytes(font.getmask("\U0010ffff"))
        assert [sign for sign in signs if bytes(font.getmask(sign)) == missing] == []
