"""Submission, prompt, verdict, second opinion; class batches."""
