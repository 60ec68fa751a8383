"""Which athlete is meant, and which parts serve them: their provider's client, or files where there is no account."""
