"""An emotional-intelligence report card, in the style of AttuneBench."""
