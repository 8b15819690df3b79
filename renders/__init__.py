"""Pictures: a view of a game goes in, image bytes and alt text come out."""
