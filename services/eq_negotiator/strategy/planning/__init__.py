"""Finding a plan that a household can keep, in few messages and with no haggling."""
