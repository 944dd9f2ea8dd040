"""Gathering all that is wrong with a form, so that one Save names every bad field."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from elobatch.model.problems.messages import UnfitField, UsageError


class UnfitForm(UsageError):
    """What was typed in some fields of a form does not fit."""

    def __init__(self, faults: Sequence[UnfitField]) -> None:
        super().__init__(" ".join(map(str, faults)))
        self.faults = faults


class FormFaults:
    """The faults that have been found in one form so far."""

    def __init__(self) -> None:
        self._by_field: dict[str, UnfitField] = {}

    def add(self, *faults: UnfitField) -> None:
        """Record faults. A field keeps only its first."""
        for fault in faults:
            self._by_field.setdefault(fault.field, fault)

    @contextmanager
    def noting(self) -> Iterator[None]:
        """Record the faults that a block raises, and go on after it."""
        try:
            yield
        except UnfitField as fault:
            self.add(fault)
        except UnfitForm as form:
            self.add(*form.faults)

    def raise_any(self) -> None:
        """Raise UnfitForm if a fault has been recorded."""
        if self._by_field:
            raise UnfitForm(list(self._by_field.values()))
