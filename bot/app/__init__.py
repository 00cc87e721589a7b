"""The one entry point, the router and the wiring."""
