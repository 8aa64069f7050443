"""What measures the product: its speed, accuracy, load and emotional skill."""
