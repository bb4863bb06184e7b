"""Cards and deals as people write them: typed, pasted, saved, or in a character array."""
