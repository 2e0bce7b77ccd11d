"""A page that stands alone: one file, no scripts, nothing fetched."""

from html import escape


def page(title: str, style: str, body: str) -> str:
    return f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>
body {{ font: 11pt/1.4 system-ui, sans-serif; color: #111; background: #fff; }}
@media screen {{ body {{ max-width: 56em; margin: 2em auto; padding: 0 1em; }} }}
{style}</style></head>
<body>{body}</body></html>
"""
