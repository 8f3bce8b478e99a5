"""Check a built site for dead links and remote resources: python -m _tools.links FOLDER.

Links to other sites are not followed, so the check needs no network.
"""

import re
import sys
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

CSS_URL = re.compile(r"""(?:url\(\s*|@import\s*(?=["']))(?:"([^"]*)"|'([^']*)'|([^)\s]*))""")
SCRIPT_IMPORT = re.compile(r"""\b(?:import\s*\(?|from)\s*["']((?:https?:)?//[^"']+)""")


def urls_in_css(css):
    return ["".join(match) for match in CSS_URL.findall(css)]


class Page(HTMLParser):
    """A page's anchors, the links that a reader may follow, and the resources that it loads."""

    def __init__(self, path):
        super().__init__()
        self.anchors, self.links, self.resources = {"", "top"}, [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        attrs = {name: value for name, value in attrs if value}
        self.anchors.add(attrs.get("id", ""))
        if "href" in attrs:
            followed = tag == "a" or attrs.get("rel") in ("canonical", "next", "prev")
            (self.links if followed else self.resources).append(attrs["href"])
        self.resources += [attrs[name] for name in ("src", "data", "poster") if name in attrs]
        self.resources += urls_in_css(attrs.get("style", ""))

    def handle_data(self, data):
        if self.cdata_elem == "style":
            self.resources += urls_in_css(data)
        elif self.cdata_elem == "script":
            self.resources += SCRIPT_IMPORT.findall(data)


def fault(url, source, site, pages, *, loaded):
    """What is wrong with a URL in the file `source`, or None."""
    parts = urlsplit(url)
    if parts.scheme or parts.netloc:
        return "remote resource" if loaded and parts.scheme != "data" else None
    target = (source.parent / unquote(parts.path)).resolve() if parts.path else source
    if target.is_dir():
        target /= "index.html"
    if not target.is_file() or not target.is_relative_to(site):
        return "dead link"
    if target in pages and unquote(parts.fragment) not in pages[target].anchors:
        return "dead anchor"
    return None


def faults(site):
    """One line for each fault in the site."""
    site = Path(site).resolve()
    pages = {path: Page(path) for path in site.rglob("*.html")}
    urls = [(path, url, False) for path, page in pages.items() for url in page.links]
    urls += [(path, url, True) for path, page in pages.items() for url in page.resources]
    for path in site.rglob("*.css"):
        urls += [(path, url, True) for url in urls_in_css(path.read_text(encoding="utf-8"))]
    found = {
        f"{path.relative_to(site)}: {kind}: {url}"
        for path, url, loaded in urls
        if (kind := fault(url, path, site, pages, loaded=loaded))
    }
    return sorted(found) if pages else [f"{site} holds no pages"]


if __name__ == "__main__":
    if found := faults(sys.argv[1]):
        sys.exit("\n".join(found))
    print("No dead link, and nothing is loaded from elsewhere.")
