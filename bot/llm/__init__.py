"""The LM Studio client and its one queue."""
