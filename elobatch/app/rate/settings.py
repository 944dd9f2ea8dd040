"""A desk's settings, as a form posts them."""

from typing import Any

from elobatch.app import fields
from elobatch.app.rate.desk import OPTION_CONTROLS, Draft, settings_of
from elobatch.engine.options import Options


def with_posted_settings(draft: Draft) -> Draft:
    """Return the draft with the posted settings. Raise UsageError for a wrong one."""
    return with_settings(draft, fields.changes(OPTION_CONTROLS, draft.options))


def with_settings(draft: Draft, changes: dict[str, Any]) -> Draft:
    """Return the draft with these settings, resetting those that are None or do not apply to the system."""
    usual, meaningful = Options(), settings_of(changes.get("system") or draft.options.system)
    changes |= {name: None for name in OPTION_CONTROLS if name not in meaningful}
    return draft.with_options(
        **{name: getattr(usual, name) if value is None else value for name, value in changes.items()}
    )
