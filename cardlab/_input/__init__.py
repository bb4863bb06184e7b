"""What people pass in: checks of arguments, and cards and deals as they are written."""
