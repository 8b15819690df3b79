"""Long thinking, such as a computer's moves or a search, which every table shares fairly."""
