"""The player's sound settings, which outlast campaigns and links."""

from typing import NamedTuple

from quadrille.saves import Fields, Save


class Settings(NamedTuple):
    muted: bool = False
    directional: bool = False

    def to_save(self) -> Save:
        return self._asdict()

    @classmethod
    def from_save(cls, save: Fields) -> "Settings":
        return cls(save.flag("muted"), save.flag("directional"))
