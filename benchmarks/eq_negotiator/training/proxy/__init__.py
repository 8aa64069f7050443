"""An OpenAI-compatible endpoint that records rollouts for training."""
