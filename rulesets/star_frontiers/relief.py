"""What a drug or an implant does to a radiation sickness."""

from fractions import Fraction

from msgspec import Struct


class Relief(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What a treatment does to a sickness. S and R are multiplied by `factor`, less `less`."""

    factor: Fraction = Fraction(1)
    less: int = 0
    star: int = 0  # the bonus to the check that `*` calls
    fatal: int | None = None  # if given, `!` calls a check too, with this bonus
    latent: int = 0  # points off the latent chance

    def __post_init__(self) -> None:
        if not 0 <= self.factor <= 1 or min(self.less, self.latent) < 0:
            raise ValueError("factor is from 0 to 1, and less and latent can't be negative")

    def cut(self, number: int) -> int:
        return max(0, int(number * self.factor) - self.less)
