"""Company sign-in, by OpenID Connect. docs/company-sign-in.md gives its rules."""
