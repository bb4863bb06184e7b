"""What check returns, and how it is shown."""

from dataclasses import dataclass, field
from html import escape

from ..views.picture import INK, Picture, div, printable
from .verdict import notebook_shell

LOOKS = {"right": ("✓", "#d9f2e0"), "wrong": ("✗", "#ffdad6"), "not attempted": ("○", "#ececec")}


def box(text: str, colour: str) -> Picture:
    """A first line of prose, over any further lines in fixed width."""
    first, _, rest = text.partition("\n")
    fixed = "font-family:monospace;font-size:14px;white-space:pre;overflow:auto;margin-top:6px"
    style = f"background:{colour};color:{INK};font-size:16px;padding:8px 12px;border-radius:6px"
    html = div(style, escape(first), div(fixed, escape(rest)) if rest else "")
    return Picture(f'<div class="mathjax_ignore">{html}</div>', text)


@dataclass(repr=False, unsafe_hash=True)
class Result:
    """True only if the answer is right. The status is "right", "wrong" or "not attempted"."""

    status: str
    feedback: str
    _shown_in: int | None = field(default=None, compare=False)  # the run of a cell

    def __bool__(self) -> bool:
        return self.status == "right"

    def __repr__(self) -> str:
        return printable(f"{LOOKS[self.status][0]} {self.status.capitalize()}. {self.feedback}")

    def _repr_html_(self) -> str:
        return box(repr(self), LOOKS[self.status][1]).html

    def _ipython_display_(self) -> None:
        """Once in each run of a cell: check has shown it, and it may be the last line too."""
        from IPython.display import display

        shell = notebook_shell()
        if shell is None or self._shown_in != shell.execution_count:
            self._shown_in = shell and shell.execution_count
            forms = {"text/plain": repr(self), "text/html": self._repr_html_()}
            display(forms, metadata={"verdict": self.status}, raw=True)
