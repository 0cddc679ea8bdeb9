"""What the editor features ask for beyond names and findings."""
