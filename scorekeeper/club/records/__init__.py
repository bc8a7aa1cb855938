"""What the use cases take and return: frozen records that hold no link to the database."""
