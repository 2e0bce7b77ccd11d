"""Show a notebook one screen at a time, as slides are shown."""

from IPython.display import HTML

from ladder.widgets.view import static


def screens() -> HTML:
    """While this output is in a notebook, each heading begins a screen, and Page Down turns it."""
    return HTML(
        f'<style>{static("screens.css")}</style><span class="ladder-screens"></span>'
        f"<script>{static('screens.js')}</script>"
    )
