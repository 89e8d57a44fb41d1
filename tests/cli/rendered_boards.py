"""Draws screenshots of made-up Lights Out games, each in a style of its own. Needs Pillow, NumPy and the DejaVu fonts.

    python3 rendered_boards.py FOLDER FIRST_SEED COUNT fit|measure screenshots|photos

writes the images and labels.jsonl. Every eighth image has no board. The reader's weights are fitted on some pairings of
a cell's shape and finish, and it is measured on the others.
"""

import colorsys
import json
import math
import pathlib
import random
import sys
import zlib

import numpy
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

SCREENS = [(240, 300), (320, 480), (400, 440), (500, 560), (640, 480), (600, 700), (800, 600), (1024, 768), (360, 740),
           (750, 1334), (1080, 1920), (1366, 768), (1280, 720), (1920, 1080), (2880, 1800)]
LAMPS = [(255, 255, 0), (255, 215, 0), (255, 165, 0), (0, 188, 212), (76, 175, 80), (0, 255, 0), (255, 0, 0),
         (255, 255, 255), (255, 240, 170), (255, 64, 160), (100, 180, 255), (240, 240, 240), (190, 120, 255)]
DARKS = [(0, 0, 0), (38, 50, 56), (64, 64, 64), (128, 128, 128), (20, 20, 70), (60, 20, 20), (30, 30, 30),
         (90, 90, 100)]
PAGES = [(255, 255, 255), (240, 240, 240), (0, 0, 0), (33, 33, 33), (40, 44, 52), (217, 217, 217), (20, 20, 50)]
WORDS = "Lights Out Moves New Game Reset Solve Hint Level Time Score Undo Help Turn off all the lights to win".split()
FONTS = ["DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSerif.ttf", "DejaVuSansMono.ttf"]


def mix(first, second, share):
    return tuple(round(a + (b - a) * share) for a, b in zip(first, second))


def any_colour(rng, value):
    return tuple(round(255 * part) for part in colorsys.hsv_to_rgb(rng.random(), rng.uniform(0.2, 0.9), value))


def ink_for(colour):
    return (20, 20, 20) if sum(colour) > 380 else (235, 235, 235)


def write(draw, place, text, size, colour, font=FONTS[0], anchor="mm"):
    draw.text(place, text, fill=colour, font=ImageFont.truetype(font, max(6, round(size))), anchor=anchor)


def texture(rng, size, grain):
    noise = numpy.random.default_rng(rng.getrandbits(32)).integers(
        0, 256, (size[1] // grain + 2, size[0] // grain + 2, 3), dtype=numpy.uint8)
    return Image.fromarray(noise).resize(size, Image.BILINEAR)


def page_of(rng, size, colour, plain):
    page = Image.new("RGB", size, colour)
    kind = "plain" if plain else rng.choice(["plain"] * 6 + ["gradient", "gradient", "photo", "grain"])
    if kind == "gradient":
        other = Image.new("RGB", size, mix(colour, any_colour(rng, 0.7), 0.6))
        return Image.composite(other, page, Image.linear_gradient("L").resize(size))
    if kind == "photo":
        return Image.blend(Image.blend(page, texture(rng, size, 90), 0.5), texture(rng, size, 7), 0.15)
    return Image.blend(page, texture(rng, size, 2), 0.12) if kind == "grain" else page


def add_chrome(rng, page, colour):
    """A title bar with a menu or a row of icons."""
    draw = ImageDraw.Draw(page)
    bar = max(14, min(page.height // 22, 60))
    shade = rng.choice([(230, 230, 230), (50, 50, 50), (255, 255, 255), any_colour(rng, 0.7)])
    draw.rectangle((0, 0, page.width, bar), fill=shade)
    write(draw, (page.width / 2, bar / 2), "Lights Out", bar * 0.5, ink_for(shade))
    for icon in range(rng.choice([3, 3, 6])):
        draw.ellipse((bar * (icon + 0.3), bar * 0.25, bar * (icon + 0.8), bar * 0.75), fill=any_colour(rng, 0.9))
    if rng.random() < 0.5:
        draw.rectangle((0, 0, page.width - 1, page.height - 1), outline=mix(colour, shade, 0.7),
                       width=rng.randint(1, 5))


def add_button(draw, box, colour, text):
    draw.rounded_rectangle(box, 3, fill=colour, outline=mix(colour, (0, 0, 0), 0.4))
    size = min((box[3] - box[1]) * 0.45, (box[2] - box[0]) / 4)
    write(draw, ((box[0] + box[2]) / 2, (box[1] + box[3]) / 2), text, size, ink_for(colour))


def add_prose(rng, page, box, colour):
    size = max(9, page.height / rng.uniform(35, 60))
    font = rng.choice(FONTS)
    for line in range(min(12, int((box[3] - box[1]) / (1.4 * size)))):
        text = " ".join(rng.choices(WORDS, k=40))[:max(0, int((box[2] - box[0]) / (0.68 * size)))]
        write(ImageDraw.Draw(page), (box[0], box[1] + 1.4 * size * line), text, size, colour, font, "la")


class Style:
    """How one game draws its cells."""

    def __init__(self, rng, states):
        self.shape = rng.choice(["square"] * 7 + ["rounded"] * 4 + ["circle"] * 4 + ["bulb", "lamp", "ring", "glyph"])
        self.page = rng.choice(PAGES + [any_colour(rng, rng.uniform(0.2, 1))] * 2)
        lit = rng.choice(LAMPS)
        unlit = rng.choice(DARKS + [mix(lit, (0, 0, 0), 0.65)] * 2)
        if rng.random() < 0.12:
            lit, unlit = rng.choice(LAMPS[:7]), rng.choice([(255, 255, 255), (225, 225, 225), (160, 160, 160)])
        self.polarity_clear = sum(unlit) < 400 or lit in LAMPS[:3]
        self.colours = [unlit, lit]
        if states == 3:
            self.colours = rng.choice([[unlit, (230, 30, 30), (40, 220, 60)], [unlit, (40, 90, 230), (255, 220, 0)]])
            self.polarity_clear = False
        self.gap = rng.choice([0, 0, 0.02, 0.04, 0.06, 0.1, 0.15, 0.25] if self.shape == "square" else
                              [0.03, 0.06, 0.1, 0.15, 0.25, 0.4])
        self.finish = rng.choice(["flat"] * 6 + ["bevel", "gradient", "radial", "shine", "shadow"])
        self.outline = rng.choice([None] * 4 + [(0, 0, 0), (128, 128, 128), (255, 255, 255)])
        self.glow = self.gap > 0.03 and rng.random() < 0.3
        self.panel = rng.choice([None] * 3 + [rng.choice(PAGES + DARKS)] * 2)
        if rng.random() < 0.12:
            self.page, self.panel = unlit, None
        behind = self.panel or self.page
        if self.outline is None and math.dist(behind, self.colours[1]) < 30:
            self.outline = ink_for(behind)
        self.caption = rng.choice([None] * 12 + ["state", "number"])
        self.glyphs = rng.choice([".O*", "01X", "-#+", "□■▣", "○●◐", "OX+"])

    def tile(self, state, size, colour):
        """One cell, drawn at twice its size to smooth it."""
        width, height = 2 * size[0], 2 * size[1]
        side = min(width, height)
        mask = Image.new("L", (width, height))
        face = Image.new("RGB", (width, height), colour)
        self.paint(face, colour)
        line = max(2, side // 40)
        for draw, fill, edge in ((ImageDraw.Draw(mask), 255, 255), (ImageDraw.Draw(face), None, self.outline)):
            box = (0, 0, width - 1, height - 1)
            if self.shape == "glyph":
                write(ImageDraw.Draw(mask), (width / 2, height / 2), self.glyphs[state], side, 255, FONTS[3])
                break
            if edge is None:
                continue
            if self.shape == "circle":
                draw.ellipse(box, fill, edge, line)
            elif self.shape == "bulb":
                draw.rectangle((width * 0.38, height * 0.6, width * 0.62, height - 1), fill, edge, line)
                draw.ellipse((width * 0.15, 0, width * 0.85, height * 0.7), fill, edge, line)
            else:
                draw.rounded_rectangle(box, 0 if self.shape == "square" else side // 7, fill, edge, line)
        inner = (width * 0.25, height * 0.25, width * 0.75, height * 0.75)
        if self.shape == "lamp":
            face.paste((110, 110, 120), (0, 0, width, height))
            ImageDraw.Draw(face).ellipse(inner, colour, (0, 0, 0), line)
        if self.shape == "ring":
            ImageDraw.Draw(face).rectangle((width * 0.15, height * 0.15, width * 0.85, height * 0.85), self.colours[0])
        face.putalpha(mask)
        return face.resize(size, Image.BOX)

    def paint(self, face, colour):
        width, height = face.size
        light, dark = mix(colour, (255, 255, 255), 0.45), mix(colour, (0, 0, 0), 0.45)
        draw = ImageDraw.Draw(face)
        if self.finish == "bevel":
            rim = max(2, width // 14)
            draw.polygon([(0, 0), (width, 0), (0, height)], light)
            draw.polygon([(width, height), (width, 0), (0, height)], dark)
            draw.rectangle((rim, rim, width - rim, height - rim), colour)
        elif self.finish in ("gradient", "radial"):
            ramp = Image.linear_gradient("L") if self.finish == "gradient" else Image.radial_gradient("L")
            face.paste(dark, (0, 0, width, height), ramp.resize(face.size))
        elif self.finish == "shine":
            draw.ellipse((width * 0.2, height * 0.1, width * 0.55, height * 0.35), light)
        elif self.finish == "shadow":
            draw.rectangle((0, height * 0.9, width, height), dark)


def random_board(rng, states):
    rows = columns = rng.choice([3, 3, 4, 4, 5, 5, 5, 5, 5, 5, 5, 5, 6, 6, 7, 7, 8, 9, 10, 14])
    if rng.random() < 0.12:
        columns = max(3, rows + rng.choice([-2, -1, 1, 2, 3]))
    if rng.random() < 0.04 and rows == columns and states == 2:
        return [[1] * columns for _ in range(rows)]
    while True:
        share = rng.choice([0.15, 0.3, 0.5, 0.5, 0.5, 0.8])
        board = [[rng.randrange(1, states) * (rng.random() < share) for _ in range(columns)] for _ in range(rows)]
        if rng.random() < 0.15 and states == 2:  # a few presses from the end
            board = [[0] * columns for _ in range(rows)]
            for y, x in [(rng.randrange(rows), rng.randrange(columns)) for _ in range(rng.randint(1, 3))]:
                board = [[cell ^ (abs(row - y) + abs(column - x) <= 1) for column, cell in enumerate(cells)]
                         for row, cells in enumerate(board)]
        if len({cell for row in board for cell in row}) == states:
            return board


def add_surroundings(rng, page, style, box, pitch, columns):
    """A title, counters, buttons that may be in line with the cells, and text beside the board."""
    draw = ImageDraw.Draw(page)
    ink = ink_for(style.page)
    left, top, right, bottom = box
    if rng.random() < 0.7:
        size = min(top * 0.4, (right - left) / rng.uniform(6, 14))
        write(draw, ((left + right) / 2, top - size), "LIGHTS OUT", size, rng.choice([ink, style.colours[1]]),
              rng.choice(FONTS))
    colour = rng.choice([(225, 225, 225), any_colour(rng, 0.7), style.colours[0]])
    kind = rng.choice(["none", "counter", "buttons", "buttons", "in line"])
    if kind == "in line":
        margin, height = pitch[0] * style.gap / 2 + 1, pitch[1] * rng.choice([0.4, 0.6, 1 - style.gap])
        for column in range(columns):
            x, y = left + column * pitch[0], bottom + margin
            add_button(draw, (x + margin, y, x + pitch[0] - margin, y + height), colour, rng.choice(WORDS))
    elif kind == "buttons":
        count, y = rng.randint(1, 4), bottom + pitch[1] * rng.uniform(0.15, 0.8)
        for button in range(count):
            x, width = left + (right - left) * button / count, (right - left) / count
            add_button(draw, (x + width * 0.1, y, x + width * 0.9, y + (right - left) / 10), colour, rng.choice(WORDS))
    elif kind == "counter":
        write(draw, (left, bottom + pitch[1] * 0.3), "Moves: 12   Time: 0:41", (right - left) / 16, ink, anchor="la")
    if rng.random() < 0.4:
        add_prose(rng, page, (right + pitch[0] * 0.7, top, page.width, bottom), ink)


def add_cells(rng, page, style, board, corner, pitch):
    size = [max(3, math.ceil(step - min(pitch) * style.gap)) for step in pitch]
    if style.gap > 0:
        size = [min(side, int(step) - 1) for side, step in zip(size, pitch)]
    tiles = [style.tile(state, tuple(size), colour) for state, colour in enumerate(style.colours)]
    cells = [(state, round(corner[0] + (column + 0.5) * pitch[0] - size[0] / 2),
              round(corner[1] + (row + 0.5) * pitch[1] - size[1] / 2))
             for row, states in enumerate(board) for column, state in enumerate(states)]
    hovered = rng.randrange(len(cells)) if rng.random() < 0.2 and len({cell[0] for cell in cells}) > 1 else None
    for number, (state, x, y) in enumerate(cells):
        tile = tiles[state]
        if number == hovered:
            tile = style.tile(state, tuple(size), mix(style.colours[state], (160, 160, 160), 0.25))
        page.paste(tile, (x, y), tile)
        if style.caption and style.shape != "glyph":
            text = ["OFF", "ON", "2"][state] if style.caption == "state" else str(number + 1)
            write(ImageDraw.Draw(page), (x + size[0] / 2, y + size[1] / 2), text, min(size) * 0.3,
                  ink_for(style.colours[state]))
    if style.glow:
        halo = Image.new("RGB", (page.width // 4, page.height // 4))
        for state, x, y in cells:
            if state:
                ImageDraw.Draw(halo).ellipse((x / 4, y / 4, (x + size[0]) / 4, (y + size[1]) / 4),
                                             mix(style.colours[state], (0, 0, 0), 0.3))
        halo = halo.filter(ImageFilter.GaussianBlur(min(pitch) * rng.uniform(0.02, 0.07)))
        page.paste(ImageChops.screen(page, halo.resize(page.size, Image.BILINEAR)))
    if hovered is not None:
        x, y, arrow = cells[hovered][1] + size[0] / 2, cells[hovered][2] + size[1] / 2, min(20, min(size) / 2)
        ImageDraw.Draw(page).polygon([(x, y), (x, y + arrow), (x + 0.7 * arrow, y + 0.7 * arrow)], "white", "black")


def draw_game(rng, size, purpose):
    states = 3 if rng.random() < 0.06 else 2
    style, board = Style(rng, states), random_board(rng, states)
    while (zlib.crc32(f"{style.shape} {style.finish}".encode()) % 3 == 0) != (purpose == "measure"):
        style = Style(rng, states)
    rows, columns = len(board), len(board[0])
    oblong = rng.choice([1] * 8 + [rng.uniform(0.6, 1.7)])
    step = min(size[0] / columns / oblong, size[1] / rows) * rng.choice([0.35, 0.5, 0.6, 0.7, 0.8, 0.9, 0.97, 1])
    step = max(step, 12)
    step = int(step) if rng.random() < 0.5 else step
    pitch = (step * oblong, step)
    width, height = pitch[0] * columns, pitch[1] * rows
    if rng.random() < 0.1:
        size = (round(width) + rng.choice([0, 4, 16]), round(height) + rng.choice([0, 4, 16]))
    left = (size[0] - width) * rng.choice([0.5, 0.5, 0.5, rng.random()])
    top = (size[1] - height) * rng.uniform(0.3, 0.8)
    page = page_of(rng, size, style.page, plain=style.page == style.colours[0])
    if rng.random() < 0.6 and top > size[1] / 14:
        add_chrome(rng, page, style.page)
    box = (left, top, left + width, top + height)
    add_surroundings(rng, page, style, box, pitch, columns)
    if style.panel:
        pad = step * rng.choice([style.gap / 2, 0.1, 0.3])
        ImageDraw.Draw(page).rectangle((left - pad, top - pad, box[2] + pad, box[3] + pad), style.panel)
    add_cells(rng, page, style, board, (left, top), pitch)
    return page, {"board": ["".join(map(str, row)) for row in board], "states": states,
                  "polarity_clear": style.polarity_clear, "box": [left, top, width, height]}


def draw_no_game(rng, size):
    """Prose, a menu, a choice of levels, a table or scattered shapes."""
    colour = rng.choice(PAGES)
    page = page_of(rng, size, colour, plain=False)
    draw = ImageDraw.Draw(page)
    kind, unit, button = rng.choice(["prose", "menu", "levels", "table", "shapes"]), min(size) / 7, any_colour(rng, 0.8)
    if kind == "prose":
        add_prose(rng, page, (unit / 2, unit, size[0], size[1]), ink_for(colour))
    for index in range({"prose": 0, "menu": 4}.get(kind, 20)):
        x, y = unit * (1 + index % 5), unit * (1 + index // 5)
        if kind == "menu":
            add_button(draw, (2 * unit, x, 5 * unit, x + 0.7 * unit), button, rng.choice(WORDS))
        elif kind == "levels":
            add_button(draw, (x, y, x + 0.85 * unit, y + 0.85 * unit), button, str(index + 1))
        elif kind == "table":
            draw.rectangle((x, y, x + unit, y + unit), outline=ink_for(colour))
            write(draw, (x + unit / 2, y + unit / 2), rng.choice(WORDS), unit / 4, ink_for(colour))
        else:
            x, y, side = rng.random() * size[0], rng.random() * size[1], rng.uniform(0.2, 2) * unit
            rng.choice([draw.ellipse, draw.rectangle])((x, y, x + side, y + side), any_colour(rng, rng.random()))
    add_chrome(rng, page, colour)
    return page, {"board": None}


def perspective(sources, targets):
    """The 3x3 matrix that takes four points to four others."""
    rows = [row for (x, y), (u, v) in zip(sources, targets)
            for row in ([x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y])]
    return numpy.append(numpy.linalg.solve(rows, numpy.ravel(targets)), 1).reshape(3, 3)


def corners_of(left, top, width, height):
    return [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]


def photograph(rng, page, label, path):
    """The page as a phone would take it: turned, in perspective, blurred, unevenly lit and stored sideways."""
    size = rng.choice([(1200, 1600), (1500, 2000)])[::1 if page.height > page.width else -1]
    scale = min(size[0] / page.width, size[1] / page.height) * rng.uniform(0.6, 0.85)
    turn = complex(0, math.radians(rng.uniform(-15, 15)))
    screen = corners_of(0, 0, *page.size)
    seen = []
    for x, y in screen:
        place = complex(x - page.width * rng.uniform(0.44, 0.56), y - page.height * rng.uniform(0.44, 0.56))
        place *= scale * numpy.exp(turn)
        seen.append((size[0] / 2 + place.real, size[1] / 2 + place.imag))
    desk = Image.blend(Image.new("RGB", size, any_colour(rng, rng.uniform(0.1, 0.7))), texture(rng, size, 60), 0.1)
    warped = page.convert("RGBA").transform(size, Image.PERSPECTIVE, perspective(seen, screen).flat[:8], Image.BILINEAR)
    desk.paste(warped, (0, 0), warped)
    pixels = numpy.asarray(desk.filter(ImageFilter.GaussianBlur(rng.uniform(0.6, 2))), numpy.float32)
    down, across = numpy.ogrid[-1:1:size[1] * 1j, -1:1:size[0] * 1j]
    light = rng.uniform(0.8, 1) + rng.uniform(-0.2, 0.2) * across + rng.uniform(-0.2, 0.2) * down
    light = (light - rng.uniform(0, 0.15) * (across**2 + down**2)).astype(numpy.float32)
    noise = numpy.random.default_rng(rng.getrandbits(32)).standard_normal((*light.shape, 1), numpy.float32)
    tint = numpy.float32([rng.uniform(0.95, 1.05) for _ in "rgb"])
    pixels = (pixels * 0.92 + 10) * light[..., None] * tint + 3 * noise
    exif = Image.Exif()
    exif[0x112] = 6
    Image.fromarray(pixels.clip(0, 255).astype(numpy.uint8)).transpose(Image.ROTATE_90).save(path, quality=85,
                                                                                             exif=exif)
    if label["board"]:
        points = numpy.c_[corners_of(*label.pop("box")), [1] * 4] @ perspective(screen, seen).T
        label["corners"] = (points[:, :2] / points[:, 2:]).round(1).ravel().tolist()
    return {"file": path.name, **label}


def render(folder, seed, purpose, kind):
    """Writes one image, and returns its label."""
    rng = random.Random(seed)
    size = rng.choice(SCREENS)
    page, label = draw_no_game(rng, size) if seed % 8 == 7 else draw_game(rng, size, purpose)
    if kind == "photos":
        return photograph(rng, page, label, folder / f"{seed}.jpg")
    if rng.random() < 0.25 and min(page.size) > 450:
        scale = rng.uniform(0.5, 0.9)
        page = page.resize((round(page.width * scale), round(page.height * scale)), Image.BICUBIC)
        label["box"] = [scale * length for length in label.get("box", [])]
    name = f"{seed}.jpg" if rng.random() < 0.25 else f"{seed}.png"
    page.save(folder / name, quality=rng.choice([50, 75, 90]), compress_level=1)
    return {"file": name, **label}


def main(folder, first, count, purpose, kind):
    folder.mkdir(parents=True, exist_ok=True)
    labels = [render(folder, seed, purpose, kind) for seed in range(first, first + count)]
    (folder / "labels.jsonl").write_text("".join(json.dumps(label) + "\n" for label in labels))


if __name__ == "__main__":
    main(pathlib.Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]), *sys.argv[4:])
