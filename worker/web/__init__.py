"""The front end over HTTP: the pages, webhooks, health and metrics."""
