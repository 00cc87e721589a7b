"""The `pinsapa` command."""
