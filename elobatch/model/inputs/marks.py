"""Texts that the writer of a thing and its reader must agree on."""

RESULT_KEYWORD = "elobatch-result"
"""Among a workbook's keywords, it marks our own result. The subject then names its sources."""

UNSAVED_FORMULA = "#FORMULA?"
"""Stands in a grid for a formula whose value was not stored."""

_FORMULA_STARTS = ("=", "+", "-", "@")


def guarded(text: str) -> str:
    """Put an apostrophe before a CSV text that Excel would otherwise run as a formula."""
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def all_guarded(texts: list[str]) -> list[str]:
    """Put an apostrophe before each text that Excel would run as a formula.

    Mostly none needs it, which one look at them all can tell.
    """
    together = "\n" + "\n".join(texts)
    needed = any(start in together and f"\n{start}" in together for start in _FORMULA_STARTS)
    return list(map(guarded, texts)) if needed else texts


def unguarded(text: str) -> str:
    """Remove the apostrophe that `guarded` puts before a text that looks like a formula."""
    return text[1:] if text.startswith("'") and text[1:].startswith(_FORMULA_STARTS) else text


def without_text_formula(text: str) -> str:
    """Return `1-0` for `="1-0"`, which programs write in a CSV file to keep Excel from making a date."""
    return text[2:-1] if text[:2] == '="' and text[-1] == '"' and '"' not in text[2:-1] else text
