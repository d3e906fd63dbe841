"""What the commands and the API do, one module each."""
