"""Reads a debtor's message as a bargaining act: an offer, a yes, a no, a question or none.

1. `quoted`, `spelling`, `numbers`: the debtor's own words, each with one plain spelling.
2. `dates`, `spans`, `sums`: the quantities, each with a kind and a value.
3. `clauses`: the message as clauses, with a placeholder for each quantity.
4. `roles`, `unexplained`, `bare_numbers`: what is offered, refused or only mentioned, by `cues`.
5. `relative`, `offers`: the terms that the offered ones add up to.
6. `assent`: whether all the words, bar a `letters` greeting and signature, are `yeses`, `asides`,
   `small_talk` and `remarks`. A remark tells of `feelings` or life and, `idioms` aside, holds no
   `reservations`.
7. `reader`: the act, helped by `stance` where there are no new terms and no clear yes.
"""

from eq_negotiator.negotiation.reading.patterns.proposals.reader import read_proposal

__all__ = ["read_proposal"]
