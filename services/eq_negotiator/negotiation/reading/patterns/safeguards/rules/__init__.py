"""The wording of each signal, as phrases over normalised text."""
