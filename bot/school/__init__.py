"""People, classes, invitations, pauses and welfare alerts."""
