"""A household's money in a month, as far as the debtor has told us of it."""

from dataclasses import dataclass
from decimal import Decimal

# People forget some of what they spend, so a plan leaves part of the difference alone.
_SHARE_TO_PAY = Decimal("0.75")


@dataclass(frozen=True)
class Budget:
    """Amounts are in the account's currency."""

    income: Decimal | None = None
    outgoings: Decimal | None = None
    # What they themselves say is left.
    spare: Decimal | None = None

    def __or__(self, later: "Budget") -> "Budget":
        income = self.income if later.income is None else later.income
        outgoings = self.outgoings if later.outgoings is None else later.outgoings
        return Budget(income, outgoings, later.spare)

    @property
    def left(self) -> Decimal | None:
        """None until they have given enough to tell."""
        if self.spare is not None or self.income is None or self.outgoings is None:
            return self.spare
        return max(self.income - self.outgoings, Decimal(0))

    @property
    def affordable(self) -> Decimal:
        return self.spare if self.spare is not None else (self.left or 0) * _SHARE_TO_PAY
