"""The command lines and output shapes of Chiron's own two scripts."""
