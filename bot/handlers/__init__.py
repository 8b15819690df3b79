"""What every command and control is built from: its context, its services and its routing."""
