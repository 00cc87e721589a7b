"""Spanish words, numbers and spelling, as pupils write them."""
