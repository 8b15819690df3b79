"""Taking moves back: who may, what is put right, and what the table is told."""
