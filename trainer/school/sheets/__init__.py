"""Reading a CSV or XLSX file and previewing its columns, whatever it lists."""
