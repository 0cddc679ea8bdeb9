"""What the editor features ask of a crew besides findings and names."""
