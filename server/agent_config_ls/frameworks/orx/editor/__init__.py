"""What the editor features ask of a spec besides findings and names."""
