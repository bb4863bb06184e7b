"""The parts of the site command."""
