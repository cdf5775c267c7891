"""The compiled loops of self-play and gradient descent."""
