"""What is kept on this device: settings, scores, the game in progress and game files."""
