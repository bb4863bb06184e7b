"""Matplotlib figures as pictures, without pyplot: no global state, and no stray output."""

from io import BytesIO

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from .picture import Picture, image

WIDTH, HEIGHT = 800, 330  # on the page
_PIXELS_PER_INCH = 120  # makes matplotlib's usual text 17 pixels tall, to be read across a room
_SHARPNESS = 1.5


def new_figure() -> Figure:
    """Callers place their axes by hand, because an automatic layout draws everything twice."""
    inches = WIDTH / _PIXELS_PER_INCH, HEIGHT / _PIXELS_PER_INCH
    return Figure(inches, _PIXELS_PER_INCH * _SHARPNESS, facecolor="white")


def finish(figure: Figure, finding: str, numbers: str) -> Picture:
    """Put the finding in the title, and both it and the key numbers in the alt text."""
    size = min(11, 720 / max(len(finding), 1))
    figure.suptitle(finding, y=0.97, fontsize=size, fontweight="bold", parse_math=False)
    png = BytesIO()
    FigureCanvasAgg(figure).print_png(png, pil_kwargs={"compress_level": 2})
    text = f"{finding}. {numbers}"
    return Picture(image("png", png.getvalue(), text, WIDTH, HEIGHT), text)
