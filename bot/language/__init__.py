"""Spanish text, and the small embedded models."""
