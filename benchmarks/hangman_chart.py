"""Draws the misses against each player as an SVG picture, for hangman.py."""

from collections.abc import Iterator, Mapping, Sequence

Lines = Mapping[str, Sequence[float]]  # the misses at each length, by the name of the line

PANEL_WIDTH, PLOT_WIDTH, HEIGHT = 290, 235, 320
LEFT, TOP, BOTTOM = 45, 70, 270
MOST_MISSES = 25
STYLES = {
    "value": 'stroke="#666" stroke-width="1.5" stroke-dasharray="4 3"',
    "greedy": 'stroke="#0072b2" stroke-width="2.5"',
    "evil": 'stroke="#d55e00" stroke-width="2.5"',
}
LEGEND = {"evil": "evil host", "greedy": "greedy host", "value": "value (perfect play)"}


def chart(lengths: Sequence[int], panels: Mapping[str, Lines]) -> str:
    width = PANEL_WIDTH * len(panels) + 10
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {HEIGHT}" role="img" '
        'font-family="sans-serif" font-size="12" fill="#222">',
        "<title>Misses against the evil and the greedy host, by word length</title>",
        f'<rect width="{width}" height="{HEIGHT}" fill="#fff"/>',
        text(LEFT, 24, "Misses in one game on ENABLE", 'font-size="15" font-weight="bold"'),
    ]
    for number, (name, label) in enumerate(LEGEND.items()):
        x = width - 430 + 125 * number
        parts += [line([(x, 20), (x + 24, 20)], STYLES[name]), text(x + 30, 24, label)]
    for number, (player, lines) in enumerate(panels.items()):
        parts += panel(LEFT + number * PANEL_WIDTH, player, lengths, lines)
    return "\n".join([*parts, "</svg>\n"])


def panel(left: int, player: str, lengths: Sequence[int], lines: Lines) -> Iterator[str]:
    columns = [left + PLOT_WIDTH * n / (len(lengths) - 1) for n in range(len(lengths))]
    yield text(left, TOP - 14, f"Player: {player}", 'font-weight="bold"')
    for misses in range(0, MOST_MISSES + 1, 5):
        y = height_of(misses)
        yield line([(left, y), (left + PLOT_WIDTH, y)], 'stroke="#e2e2e2"')
        yield text(left - 8, y + 4, misses, 'text-anchor="end"')
    for x, length in zip(columns, lengths, strict=True):
        yield text(x, BOTTOM + 18, length, 'text-anchor="middle"')
    yield text(left + PLOT_WIDTH / 2, BOTTOM + 37, "word length", 'text-anchor="middle"')
    for name in ("greedy", "evil", "value"):
        yield line(list(zip(columns, map(height_of, lines[name]), strict=True)), STYLES[name])


def height_of(misses: float) -> float:
    return BOTTOM - (BOTTOM - TOP) * misses / MOST_MISSES


def line(points: Sequence[tuple[float, float]], style: str) -> str:
    listed = " ".join(f"{x:.0f},{y:.0f}" for x, y in points)
    return f'<polyline points="{listed}" fill="none" {style}/>'


def text(x: float, y: float, content: object, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{content}</text>'
