"""Stored work, the runner, dialogs, and what a feature is made of."""
