"""What the boards say: sentences, the rule book and speech."""
