"""What staff do to run their classes."""
