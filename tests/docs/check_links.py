"""Checks that each relative link and anchor in a tree's Markdown files resolves, and that the README lists every page.

Usage: check_links.py SOURCE-TREE
"""

import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

FENCED = re.compile(r"^ *```.*?^ *```$", re.MULTILINE | re.DOTALL)
CODE_SPAN = re.compile(r"`[^`]*`")
LINK = re.compile(r"\]\(([^)\s]+)[^)]*\)|^\[[^\]]+\]: +(\S+)", re.MULTILINE)
HEADING = re.compile(r"^#+ +(.*)$", re.MULTILINE)


def markdown_files(root: Path) -> Iterator[Path]:
    """Walks the tree instead of asking git, since a source archive has no repository."""
    for folder, subfolders, names in os.walk(root):
        if "CMakeCache.txt" in names and Path(folder) != root:
            subfolders.clear()
            continue
        is_top = Path(folder) == root
        subfolders[:] = sorted(
            name
            for name in subfolders
            if not (is_top and re.fullmatch(r"\.git|build.*|out", name))
        )
        yield from (
            Path(folder, name) for name in sorted(names) if name.endswith(".md")
        )


def blank_out(pattern: re.Pattern[str], text: str) -> str:
    """Keeps the line numbers."""
    return pattern.sub(lambda match: "\n" * match[0].count("\n"), text)


def prose_of(page: Path) -> str:
    return blank_out(FENCED, page.read_text(encoding="utf-8"))


def anchors_of(page: Path) -> set[str]:
    """The anchors that GitHub makes from the headings. A repeated heading gets -1, -2 and so on."""
    titles = (
        re.sub(r"\]\([^)]*\)", "", title).strip().lower()
        for title in HEADING.findall(prose_of(page))
    )
    slugs = Counter(re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles)
    return {
        f"{slug}-{index}" if index else slug
        for slug, count in slugs.items()
        for index in range(count)
    }


def links_of(page: Path) -> Iterator[tuple[int, Path, str]]:
    """The line, the file and the anchor of each relative link."""
    text = blank_out(CODE_SPAN, prose_of(page))
    for link in LINK.finditer(text):
        target = link[1] or link[2]
        if not re.match(r"[a-z]+:", target):
            path, _, anchor = unquote(target).partition("#")
            yield (
                text.count("\n", 0, link.start()) + 1,
                (page.parent / path).resolve() if path else page,
                anchor,
            )


def problems_in(root: Path) -> Iterator[str]:
    readme = root / "README.md"
    listed = {readme} | {target for _, target, _ in links_of(readme)}
    for page in markdown_files(root):
        name = page.relative_to(root)
        if page not in listed and (page.parent == root or name.parts[0] == "docs"):
            yield f"README.md does not list {name}"
        for line, target, anchor in links_of(page):
            if not target.exists() or not target.is_relative_to(root):
                yield f"{name}:{line}: there is no {os.path.relpath(target, root)}"
            elif anchor and target.suffix == ".md" and anchor not in anchors_of(target):
                yield f"{name}:{line}: {target.relative_to(root)} has no heading for #{anchor}"


if __name__ == "__main__":
    sys.exit("\n".join(problems_in(Path(sys.argv[1]).resolve())) or 0)
