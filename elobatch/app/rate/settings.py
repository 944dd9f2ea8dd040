"""A desk's settings, as a form posts them."""

from dataclasses import replace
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
    """Raise UnfitField if a change of this setting is wrong, whatever the others are.

    It is held against the system, or against another if this one would only set it aside.
    """
    user = next(each for each in (system, *System) if name in settings_of(each))
    if fault := _fault_in({name: value for name, value in change.items() if value is not None}, user):
        raise UnfitField(say(fault.phrase, words), name)


def _fault_in(settings: dict[str, Any], system: System) -> BadOption | None:
    """Return what is wrong with these settings under a system, if anything is."""
    try:
        Draft(()).with_options(**{"system": system} | settings)
    except BadOption as error:
        return error
    return None


def with_settings(draft: Draft, changes: dict[str, Any]) -> Draft:
    """Return the draft with these settings, resetting those that are None.

    Those that the system does not use are set aside, and come back with a system that can use them.
    """
    usual, system = Options(), changes.get("system") or draft.options.system
    meaningful, settings, unused_settings = settings_of(system), {}, {}
    for name in OPTION_CONTROLS:
        value = changes.get(name, draft.unused_settings.get(name, getattr(draft.options, name)))
        is_waiting = name in draft.unused_settings and name not in changes
        if value is None or value == getattr(usual, name):
            settings[name] = getattr(usual, name)
        elif name not in meaningful or (is_waiting and _fault_in({name: value}, system)):
            settings[name], unused_settings[name] = getattr(usual, name), value
        else:
            settings[name] = value
    return replace(draft.with_options(**settings), unused_settings=unused_settings)
