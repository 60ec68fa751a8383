"""The front end over HTTP: webhooks, health, metrics and the secret pages."""
