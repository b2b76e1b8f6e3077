"""What `fuzzing.py` is made of."""
