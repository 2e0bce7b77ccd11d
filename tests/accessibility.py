"""Run axe-core on part of a JupyterLab page, in the light theme and in the dark."""

from axe_playwright_python.sync_playwright import Axe

RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def set_theme(page, name):
    theme = f"JupyterLab {name}"
    page.evaluate("theme => jupyterapp.commands.execute('apputils:change-theme', {theme})", theme)
    page.wait_for_function("theme => document.body.dataset.jpThemeName === theme", arg=theme)
    page.locator("#jupyterlab-splash").wait_for(state="detached")


def violations_now(page, selector):
    """What axe finds in every element that matches, on any page. Something must match."""
    assert page.locator(selector).count(), f"Nothing matches {selector}"
    found = Axe().run(page, context=selector, options={"runOnly": RULES}).response["violations"]
    return [
        f"{rule['id']}: {node['html'][:200]}: {node['failureSummary']}"
        for rule in found
        for node in rule["nodes"]
    ]


def violations(page, selector):
    """The same in both of JupyterLab's themes. The page is left in the light one."""
    found = []
    for theme in "Dark", "Light":
        set_theme(page, theme)
        found += [f"{theme}: {problem}" for problem in violations_now(page, selector)]
    return found
