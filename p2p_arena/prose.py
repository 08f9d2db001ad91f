"""Lists as a sentence has them."""

from collections.abc import Iterable


def joined(items: Iterable[str], conjunction: str = "and", *, most: int | None = None) -> str:
    """Give "a, b and c". Items past the first `most` are only counted: "a, b and 3 more"."""
    # Most commands join no list, and start sooner without this.
    from boltons.strutils import human_readable_list

    texts = list(items)
    if most is not None and len(texts) > most:
        texts[most:] = [f"{len(texts) - most:,} more"]
    return str(human_readable_list(texts, conjunction=conjunction, oxford=False))
