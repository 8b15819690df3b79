"""Messages and controls as plain values, and reading what people type and press."""
