"""What the user asked for, in a file and in flags."""
