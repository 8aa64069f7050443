"""Words replies with a small chat model."""
