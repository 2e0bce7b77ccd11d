"""Make a whole notebook readable from the back of a room."""

from IPython.display import HTML

from ladder.widgets.view import static


def projector() -> HTML:
    """Text, code and widgets of this notebook grow with the window, while this output is in it."""
    return HTML(f'<style>{static("projector.css")}</style><span class="ladder-projector"></span>')
