"""orxhestra specs."""
