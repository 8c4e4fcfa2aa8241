"""The adversarial search game."""
