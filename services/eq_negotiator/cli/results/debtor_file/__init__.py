"""One debtor's file for a regulator. It is made from the record alone, which outlasts erasure."""
