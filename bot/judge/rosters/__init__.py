"""A class's names and answers, from a pasted list or a file."""
