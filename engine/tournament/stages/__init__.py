"""The stages that can follow a format, and who goes on to them."""
