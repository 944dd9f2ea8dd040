"""Texts that the writer of a thing and its reader must agree on."""

RESULT_KEYWORD = "elobatch-result"
"""Among a workbook's keywords, it marks our own result. The subject then names its sources."""

UNSAVED_FORMULA = "#FORMULA?"
"""Stands in a grid for a formula whose value was not stored."""

_FORMULA_STARTS = ("=", "+", "-", "@")


def guarded(text: str) -> str:
    """For a CSV file: an apostrophe keeps Excel from running a formula."""
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def all_guarded(texts: list[str]) -> list[str]:
    """`guarded` for many texts. Mostly none needs it, which one look at them all can tell."""
    together = "\n" + "\n".join(texts)
    needed = any(start in together and f"\n{start}" in together for start in _FORMULA_STARTS)
    return list(map(guarded, texts)) if needed else texts


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and text[1:].startswith(_FORMULA_STARTS) else text
