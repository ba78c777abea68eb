"""Each setting as people meet it: its words, its part of the editor and its line in a history."""
