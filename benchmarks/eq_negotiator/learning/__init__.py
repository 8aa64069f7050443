"""The SocialRL recipe: warm-up, PPO, transfer, cascade and distillation."""
