"""What is kept on this device: settings, scores, the game in progress with its choices, and game files."""
