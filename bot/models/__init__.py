"""The chat model, the encoders, and the small models fitted on them."""
