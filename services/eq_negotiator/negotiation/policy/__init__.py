"""A lender's policy: the mandate's defaults, a rule profile and the approved templates."""

from eq_negotiator.negotiation.policy.conduct import Conduct
from eq_negotiator.negotiation.policy.loading import Policies, Policy, read_policy
from eq_negotiator.negotiation.policy.templates import Templates, placeholders, variants

__all__ = ["Conduct", "Policies", "Policy", "Templates", "placeholders", "read_policy", "variants"]
