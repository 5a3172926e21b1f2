"""How far apart two LED colours look, to normal eyes and to the three kinds of dichromat.

The projection is Brettel, Viénot and Mollon's (1997), with Smith and Pokorny's cones. The CIE 1931
observer is Wyman, Sloan and Shirley's fit (2013). Distance is CIELUV, against the LED's white.
"""

import numpy as np

NANOMETRES = np.arange(380.0, 781.0)
PEAKS_AND_WIDTHS = [(630, 18), (518, 33), (462, 24)]
MILLICANDELAS = {"WS2812B": (405, 690, 190), "WS2813B": (360, 1150, 220)}
CONES = np.array([[0.15514, 0.54312, -0.03286], [-0.15514, 0.45684, 0.03286], [0, 0, 0.01608]])
# The cone that is missing, and the two wavelengths that such eyes see as others do.
VIEWERS = {
    "normal": None,
    "protanope": (0, 475, 575),
    "deuteranope": (1, 475, 575),
    "tritanope": (2, 485, 660),
}
OBSERVER = [
    [(1.056, 599.8, 37.9, 31.0), (0.362, 442.0, 16.0, 26.7), (-0.065, 501.1, 20.4, 26.2)],
    [(0.821, 568.8, 46.9, 40.5), (0.286, 530.9, 16.3, 31.1)],
    [(1.217, 437.0, 11.8, 36.0), (0.681, 459.0, 26.0, 13.8)],
]


def xyz_at(nm):
    def lobe(height, peak, below, above):
        return height * np.exp(-0.5 * ((nm - peak) / np.where(nm < peak, below, above)) ** 2)

    return np.array([sum(lobe(*each) for each in lobes) for lobes in OBSERVER])


def primaries(led):
    spectra = [np.exp(-4 * np.log(2) * ((NANOMETRES - p) / w) ** 2) for p, w in PEAKS_AND_WIDTHS]
    xyz = xyz_at(NANOMETRES) @ np.transpose(spectra)
    return xyz / xyz[1] * MILLICANDELAS[led]


def as_seen(xyz, white, viewer):
    if VIEWERS[viewer] is None:
        return xyz
    missing, *anchors = VIEWERS[viewer]
    cones, neutral = CONES @ xyz, CONES @ white
    side = np.cross(neutral, np.eye(3)[missing])
    first, second = (CONES @ xyz_at(np.float64(nm)) for nm in anchors)
    plane = np.cross(neutral, first if (side @ cones) * (side @ first) >= 0 else second)
    cones[missing] -= plane @ cones / plane[missing]
    return np.linalg.solve(CONES, cones)


def luv(xyz, white):
    def chromaticity(x, y, z):
        return np.array([4 * x, 9 * y]) / (x + 15 * y + 3 * z)

    share = xyz[1] / white[1]
    lightness = 116 * np.cbrt(share) - 16 if share > 0.008856 else 903.3 * share
    return np.array([lightness, *13 * lightness * (chromaticity(*xyz) - chromaticity(*white))])


def distance(first, second, full_value, led, viewer):
    """The eye adapts to the board, so white is all three channels at `full_value`."""
    white = primaries(led).sum(axis=1)
    seen = (
        as_seen(primaries(led) @ pixel / full_value, white, viewer) for pixel in (first, second)
    )
    return float(np.linalg.norm(np.subtract(*(luv(xyz, white) for xyz in seen))))
