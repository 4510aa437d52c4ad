"""The public calls, and the way from an input to its result."""
