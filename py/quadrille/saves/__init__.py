"""Versioned saves that are checked whole before use and never lost to a failed read."""

from quadrille.saves.format import BadSave, Fields, Save, require
from quadrille.saves.slots import Slot

__all__ = ["BadSave", "Fields", "Save", "Slot", "require"]
