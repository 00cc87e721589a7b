"""Settings, the store, errors, and the values that front ends and features share."""
