"""Markdown as data for the page, which parses no HTML. It can run and load nothing."""

import re

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_OUTSIDE = re.compile(r"https?://|mailto:", re.IGNORECASE)
_CODE = {"dir": "ltr"}  # even in a paragraph that runs right to left


def as_elements(markdown: str) -> list[object]:
    """Each is text, or a list of a tag, its attributes and its content."""
    try:
        return _elements(SyntaxTreeNode(_MARKDOWN.parse(markdown)))
    except RecursionError:  # hundreds of stars round a word
        return [["pre", {}, markdown]]


def _elements(node: SyntaxTreeNode) -> list[object]:
    content = [element for child in node.children for element in _elements(child)]
    match node.type:
        case "text" | "text_special":
            return [node.content]
        case "softbreak":
            return ["\n"]
        case "code_inline":
            return [["code", _CODE, node.content]]
        case "code_block" | "fence":
            return [["pre", _CODE, node.content]]
        case "image":
            return content  # its description
        case "link":
            return _link(str(node.attrs["href"]), content)
    if node.is_root or not node.tag or node.hidden:
        return content
    direction = {"dir": "auto"} if node.level == 0 and node.block else {}
    return [["h2" if node.tag == "h1" else node.tag, node.attrs | direction, *content]]


def _link(address: str, content: list[object]) -> list[object]:
    """To a room of the page or to another site. Any other is only its text."""
    if address.startswith("#"):
        return [["a", {"href": address}, *content]]
    if _OUTSIDE.match(address):
        return [["a", {"href": address, "target": "_blank", "rel": "noopener"}, *content]]
    return content
