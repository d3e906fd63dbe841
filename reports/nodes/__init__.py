"""What a node or a daemon's logs come to, and what to check."""
