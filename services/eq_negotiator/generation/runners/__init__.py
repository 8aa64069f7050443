"""The side of the local engine that holds tensors."""
