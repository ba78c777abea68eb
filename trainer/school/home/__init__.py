"""The one page on which each role sees what needs them today."""
