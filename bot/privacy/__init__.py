"""What is stored about a person, and erasing it for good."""
