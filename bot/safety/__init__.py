"""What may be asked, what may be served, and who needs help."""
