"""What people see and press, and how their clicks and words come back."""
