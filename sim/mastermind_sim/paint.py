"""Smooth shapes and text, placed in a drawing's own units and scaled to fit a surface."""

from functools import lru_cache

import pygame

from mastermind_hw.hal.picture import Rgb
from mastermind_hw.words import sentences_of

Place = tuple[float, float]
Box = tuple[float, float, float, float]
WHITE, BLACK, UNLIT = (255, 255, 255), (0, 0, 0), (13, 14, 18)
OVERSAMPLING = 3  # pygame draws no smooth circles, so they are drawn large and shrunk.


def blend(colour: Rgb, other: Rgb, share: float) -> Rgb:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


class Paint:
    def __init__(self, surface: pygame.Surface, size: Place) -> None:
        self._surface, self._size = surface, size
        self._unit = _fit(surface.get_size(), size)[0]

    @staticmethod
    def point_of(place: Place, window: tuple[int, int], size: Place) -> tuple[int, int]:
        unit, left, top = _fit(window, size)
        return round(left + place[0] * unit), round(top + place[1] * unit)

    @staticmethod
    def place_of(point: tuple[int, int], window: tuple[int, int], size: Place) -> Place:
        unit, left, top = _fit(window, size)
        return (point[0] - left) / unit, (point[1] - top) / unit

    def box(self, box: Box, colour: Rgb, radius: float) -> None:
        rect = (*self._point(box[:2]), self._length(box[2]), self._length(box[3]))
        pygame.draw.rect(self._surface, colour, rect, border_radius=self._length(radius))

    def glow(self, centre: Place, radius: float, colour: Rgb) -> None:
        if any(colour):
            self._put(_glow(self._length(radius), colour), centre, pygame.BLEND_RGB_ADD)

    def peg(self, centre: Place, radius: float, colour: Rgb) -> None:
        self._put(_dome(self._length(radius), colour if any(colour) else UNLIT, 0.5), centre)

    def button(self, centre: Place, radius: float, colour: Rgb) -> None:
        self._put(_dome(self._length(radius), colour, 0.15), centre)

    def text(self, text: str, centre: Place, height: float, colour: Rgb) -> None:
        self._put(_font(self._length(height)).render(_printable(text), True, colour), centre)

    def tag(self, text: str, centre: Place, height: float, colour: Rgb, ground: Rgb) -> None:
        width = _font(self._length(height)).size(_printable(text))[0] / self._unit + height
        box = (centre[0] - width / 2, centre[1] - height * 0.72, width, height * 1.44)
        self.box(box, ground, height * 0.7)
        self.text(text, centre, height, colour)

    def paragraph(self, text: str, box: Box, height: float, colour: Rgb) -> None:
        left, top, width, room = box
        sentences = sentences_of(text)
        lines = [line for each in sentences for line in self._wrapped(each, width, height)]
        if len(lines) * height * 1.2 > room:
            lines = self._wrapped(text, width, height)
        while len(lines) * height * 1.2 > room and height > 0.15:
            height *= 0.92
            lines = self._wrapped(text, width, height)
        for number, line in enumerate(lines):
            y = top + room / 2 + (number - (len(lines) - 1) / 2) * height * 1.2
            self.text(line, (left + width / 2, y), height, colour)

    def _wrapped(self, text: str, width: float, height: float) -> list[str]:
        font, lines = _font(self._length(height)), [""]
        for word in _printable(text).split(" "):
            if lines[-1] and font.size(f"{lines[-1]} {word}")[0] > width * self._unit:
                lines.append("")
            lines[-1] = f"{lines[-1]} {word}".strip()
        return lines

    def _point(self, place: Place) -> tuple[int, int]:
        return self.point_of(place, self._surface.get_size(), self._size)

    def _length(self, units: float) -> int:
        return max(1, round(units * self._unit))

    def _put(self, sprite: pygame.Surface, centre: Place, flags: int = 0) -> None:
        self._surface.blit(sprite, sprite.get_rect(center=self._point(centre)), None, flags)


def forget_fonts() -> None:
    """A font must not outlive `pygame.quit`."""
    _font.cache_clear()


def _fit(window: tuple[int, int], size: Place) -> tuple[float, float, float]:
    unit = max(1.0, min(window[0] / size[0], window[1] / size[1]))
    return unit, (window[0] - size[0] * unit) / 2, (window[1] - size[1] * unit) / 2


def _printable(text: str) -> str:
    return text.replace("\0", " ") or " "


@lru_cache(maxsize=32)
def _font(height: int) -> pygame.font.Font:
    # pygame draws its own font at 0.6875 of the size asked for.
    return pygame.font.Font(None, max(8, round(height / 0.6875)))


@lru_cache(maxsize=256)
def _dome(radius: int, colour: Rgb, shine: float) -> pygame.Surface:
    big = radius * OVERSAMPLING
    sprite = pygame.Surface((2 * big, 2 * big), pygame.SRCALPHA)
    pygame.draw.circle(sprite, (8, 8, 11), (big, big), big)
    core = blend(colour, WHITE, shine * (max(colour) / 255) ** 3)
    for step in range(24):
        inward = step / 23
        shade = blend(blend(colour, BLACK, 0.3 * (1 - inward) ** 6), core, inward**2.5)
        pygame.draw.circle(sprite, shade, (big, big), big * 0.94 * (1 - 0.85 * inward))
    return pygame.transform.smoothscale(sprite, (2 * radius, 2 * radius))


@lru_cache(maxsize=256)
def _glow(radius: int, colour: Rgb) -> pygame.Surface:
    reach = 2 * radius
    sprite = pygame.Surface((2 * reach, 2 * reach))
    for ring in range(reach, radius - 2, -1):
        strength = 0.5 * ((reach - ring) / radius) ** 2.4
        pygame.draw.circle(sprite, blend(BLACK, colour, min(0.6, strength)), (reach, reach), ring)
    return sprite
