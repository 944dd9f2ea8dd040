"""A desk's settings, as a form posts them."""

from typing import Any

from elobatch.app import fields
from elobatch.app.form_faults import FormFaults
from elobatch.app.rate.desk import OPTION_CONTROLS, Draft, settings_of
from elobatch.app.visit import words
from elobatch.engine.options import Options
from elobatch.model.problems.messages import BadOption, UnfitField, say
from elobatch.systems import System


def with_posted_settings(draft: Draft) -> Draft:
    """Return the draft with the posted settings. Raise UsageError, which names all the wrong ones."""
    faults = FormFaults()
    changes: dict[str, Any] = {}
    for name in OPTION_CONTROLS:  # The system comes first, and the others are held against it.
        with faults.noting():
            change = fields.changes([name], draft.options)
            _check_alone(name, change, changes.get("system") or draft.options.system)
            changes |= change
    faults.raise_any()
    return with_settings(draft, changes)


def _check_alone(name: str, change: dict[str, Any], system: System) -> None:
    """Raise UnfitField if a change of this setting is wrong under the system, whatever the others are."""
    try:
        with_settings(Draft(()), {"system": system} | change)
    except BadOption as error:
        raise UnfitField(say(error.phrase, words), name) from None


def with_settings(draft: Draft, changes: dict[str, Any]) -> Draft:
    """Return the draft with these settings, resetting those that are None or do not apply to the system."""
    usual, meaningful = Options(), settings_of(changes.get("system") or draft.options.system)
    changes |= {name: None for name in OPTION_CONTROLS if name not in meaningful}
    return draft.with_options(
        **{name: getattr(usual, name) if value is None else value for name, value in changes.items()}
    )
