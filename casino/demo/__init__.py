"""What `cutcard demo` makes."""
