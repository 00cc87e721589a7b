"""Deciding what a message asks for. All of it runs in the store's thread."""
