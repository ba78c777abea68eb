"""Who sits at a spot or stands behind one, and how they lose it."""
