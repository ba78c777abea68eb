"""Who teaches and assesses a class, and handing it over."""
