"""Reading a time zone from an offset, an abbreviation, an IANA name or a place."""
