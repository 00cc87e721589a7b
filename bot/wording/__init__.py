"""What users read and the actions on offer, written once for every front end."""
