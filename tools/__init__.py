"""What only an instructor runs. Each command is a module, started by run.py."""
