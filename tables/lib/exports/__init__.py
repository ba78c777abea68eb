"""Files to download: spreadsheets, and anything that is sent while it is made."""
