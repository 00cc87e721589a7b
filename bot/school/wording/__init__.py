"""What people read about their classes."""
