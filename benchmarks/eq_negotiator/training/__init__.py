"""What trains: the shipped models, and a policy that learns in the arena."""
