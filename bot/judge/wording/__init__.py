"""What a teacher reads from the judge."""
