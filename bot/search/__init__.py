"""Request, wikis, filter, passages, explanation, check."""
