"""The ways in. Each parses, makes one call into `bot`, and renders."""
