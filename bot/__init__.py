"""Pinsapa itself. Nothing here knows of Telegram, web pages or terminals."""
