"""Pinsapa itself. Nothing here knows of Telegram, web pages or terminals."""

__version__ = "0.2.0"
