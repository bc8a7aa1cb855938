"""The service, which offers the live pages and the JSON API."""
