"""Prints Markdown tables a row at a time, so that a long run shows its progress."""


def row(*cells: str) -> None:
    print("|" + "".join(f" {cell} |" if cell else " |" for cell in cells), flush=True)


def header(first: str, *others: str) -> None:
    """The first column has labels, and the others have numbers."""
    row(first, *others)
    print("|---|" + "---:|" * len(others), flush=True)


def figure(value: float) -> str:
    """Three significant digits, or a whole number from 100 up."""
    return f"{value:,.0f}" if abs(value) >= 99.95 else f"{value:.3g}"
