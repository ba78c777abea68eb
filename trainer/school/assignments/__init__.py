"""What a class must do, and by when."""
