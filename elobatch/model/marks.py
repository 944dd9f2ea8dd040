"""Texts that the writer of a thing and its reader must agree on."""

RESULT_KEYWORD = "elobatch-result"
"""Among a workbook's keywords, it marks our own result. The subject then names its sources."""

UNSAVED_FORMULA = "#FORMULA?"
"""Stands in a grid for a formula whose value was not stored."""
