// Draws <chip-face> and <chip-stack>.
